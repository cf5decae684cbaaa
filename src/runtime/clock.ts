// Time for the loop: its frames, and the Ticks that are due in each.
import { checked, number } from '../check/expect';

/**
 * A source of frames. It calls `onFrame` repeatedly with the time in milliseconds, and
 * returns the function that stops it.
 */
export type Clock = (onFrame: (nowMs: number) => void) => () => void;

/** The milliseconds between frames where there is no display. */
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

const defaultClock: Clock = (onFrame) =>
  (typeof requestAnimationFrame === 'function' ? displayClock : timerClock)(onFrame);

export interface DriverOptions {
  readonly clock?: Clock | undefined;
  /** Gets the error that stopped the driver. Without it, the error is thrown again. */
  readonly onError?: ((error: unknown) => void) | undefined;
  /** Called once when the driver stops, and before `onError`. */
  readonly onStop?: (() => void) | undefined;
}

/** Runs a game's frames until it is stopped, or until something throws. */
export interface Driver {
  /** Starts the frames, unless the driver has stopped. */
  readonly resume: () => void;
  /** Requests no frames until `resume`. The pause does not count as elapsed time. */
  readonly pause: () => void;
  readonly stop: () => void;
  readonly stopped: () => boolean;
  /** Runs `work` unless the driver has stopped. An error from it stops the driver. */
  readonly attempt: (work: () => void) => void;
}

/** A paused driver. `onFrame` gets the milliseconds since the frame before. */
export function driver(onFrame: (elapsed: number) => void, options: DriverOptions): Driver {
  const { clock = defaultClock, onError, onStop } = options;
  let stopped = false;
  let stopClock: (() => void) | undefined;
  let lastTime: number | undefined;

  function frame(now: number): void {
    checked('INVALID_OPTION', () => number(now, "the clock's time"));
    const elapsed = Math.max(0, now - (lastTime ?? now));
    lastTime = now;
    onFrame(elapsed);
  }

  function resume(): void {
    if (stopped || stopClock) return;
    lastTime = undefined;
    stopClock = clock((now) => attempt(() => frame(now)));
    // A clock may give its first frame before it returns, and that frame may fail.
    if (stopped) pause();
  }

  function pause(): void {
    stopClock?.();
    stopClock = undefined;
  }

  function stop(): void {
    if (stopped) return;
    stopped = true;
    pause();
    onStop?.();
  }

  function attempt(work: () => void): void {
    try {
      if (!stopped) work();
    } catch (error) {
      stop();
      if (!onError) throw error;
      onError(error);
    }
  }

  return { resume, pause, stop, stopped: () => stopped, attempt };
}

/** Six frames of 1000/60 ms must count as 100 ms, although their sum is rounded to a little less. */
const EPSILON = 1e-6;
/** The most ticks in one frame, so that the frame ends even if the delay is tiny. */
const MAX_TICKS = 1000;

/**
 * How many milliseconds a game may catch up on after a stall. The rest is dropped. It is five ticks,
 * but a slow game gets fewer, so that its player can still react. A very fast game gets 50 ms,
 * because it needs more than five ticks in an ordinary frame.
 */
const maxLag = (delay: number): number => Math.max(50, Math.min(5 * delay, delay + 250));

/**
 * How early a frame's first tick may come, in milliseconds. Browsers round the times of frames, so
 * without this a game that ticks at the display's rate would get no tick in one frame and two in
 * the next.
 */
const slackOf = (delay: number): number => Math.min(2, delay / 8);

/**
 * A fixed timestep. The function returned takes a frame's elapsed time and yields once for each
 * tick that is due. It reads `delay` again after each, since a tick may change it.
 */
export function timestep(delay: () => number): (elapsed: number) => Iterator<void> {
  /** The elapsed milliseconds that no tick has used yet. */
  let lag = 0;
  return function* due(elapsed) {
    lag += elapsed;
    for (let ticks = 0; ticks < MAX_TICKS; ticks++) {
      const step = delay();
      lag = Math.min(lag, maxLag(step));
      // A frozen clock gets no early tick.
      const slack = ticks === 0 && elapsed > 0 ? slackOf(step) : EPSILON;
      if (lag + slack < step) return;
      lag -= step;
      yield;
    }
  };
}
