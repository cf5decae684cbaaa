import type { Clock } from './clock';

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
