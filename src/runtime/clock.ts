// Time for the loop: clocks that can be paused, and the Ticks that are due.
/**
 * A source of frames. It calls `onFrame` again and again with the time in milliseconds, and
 * returns the function that stops it.
 */
export type Clock = (onFrame: (nowMs: number) => void) => () => void;

/** The milliseconds between frames where no display sets the pace. */
export const FRAME = 1000 / 60;

// Each clock asks for its next frame before it runs this one, so that `onFrame` can cancel it.

const displayClock: Clock = (onFrame) => {
  let pending = requestAnimationFrame(function frame(now) {
    pending = requestAnimationFrame(frame);
    onFrame(now);
  });
  return () => cancelAnimationFrame(pending);
};

const timerClock: Clock = (onFrame) => {
  let pending = setTimeout(function frame() {
    pending = setTimeout(frame, FRAME);
    onFrame(performance.now());
  });
  return () => clearTimeout(pending);
};

export const defaultClock: Clock = (onFrame) =>
  (typeof requestAnimationFrame === 'function' ? displayClock : timerClock)(onFrame);

/** Six frames of 1000/60 ms must count as 100 ms, although their sum is rounded to a little less. */
const EPSILON = 1e-6;
/** A frame sends no more ticks than this, so that it ends even if the delay is tiny. */
const MAX_TICKS = 1000;

/**
 * How many milliseconds a game may catch up on after a stall. The rest is dropped. It is five ticks,
 * but a slow game gets fewer, so that its player can still react. A very fast game gets 50 ms,
 * because it needs more than five ticks in an ordinary frame.
 */
const maxOwed = (delay: number): number => Math.max(50, Math.min(5 * delay, delay + 250));

/**
 * How early a frame's first tick may come, in milliseconds. Browsers round their frames' times, so
 * without this a game that ticks at the display's rate would get no tick in one frame and two in
 * the next.
 */
const slackOf = (delay: number): number => Math.min(2, delay / 8);

/**
 * A fixed timestep. The function returned takes the time of a frame and yields once for each tick
 * that is due. It reads `delay` anew after each, since a tick may change it.
 */
export function timestep(delay: () => number): (now: number) => Iterator<void> {
  let last: number | undefined;
  /** The milliseconds that have passed, and that no tick has used yet. */
  let owed = 0;
  return function* due(now) {
    const passed = Math.max(0, now - (last ?? now));
    owed += passed;
    last = now;
    for (let ticks = 0; ticks < MAX_TICKS; ticks++) {
      const step = delay();
      owed = Math.min(owed, maxOwed(step));
      // A clock that stands still gets no early tick.
      if (owed + (ticks === 0 && passed > 0 ? slackOf(step) : EPSILON) < step) return;
      owed -= step;
      yield;
    }
  };
}

export interface Pausable {
  /** The clock to give to one loop. */
  readonly clock: Clock;
  readonly pause: () => void;
  readonly resume: () => void;
}

/** A clock that can be paused. It then asks `source` for no frames, and the pause takes no game time. */
export function pausable(source: Clock): Pausable {
  let onFrame: ((now: number) => void) | undefined;
  let stopSource: (() => void) | undefined;
  /** The last time that the loop was given. */
  let last: number | undefined;

  function pause(): void {
    stopSource?.();
    stopSource = undefined;
  }

  function resume(): void {
    if (stopSource || !onFrame) return;
    const pausedAt = last;
    let skipped: number | undefined;
    stopSource = source((now) => {
      last = pausedAt === undefined ? now : now - (skipped ??= now - pausedAt);
      onFrame?.(last);
    });
    // A source may give its first frame before it returns, and that frame may stop the loop.
    if (!onFrame) pause();
  }

  const clock: Clock = (listener) => {
    onFrame = listener;
    resume();
    return () => {
      onFrame = undefined;
      pause();
    };
  };

  return { clock, pause, resume };
}
