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
