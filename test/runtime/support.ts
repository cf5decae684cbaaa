import { rect, type Game, type Scene } from 'sceneprint';
import { run, type Clock, type RunOptions } from 'sceneprint/runtime';

/** A clock that gives a frame only when told to. */
export function manualClock() {
  const listeners = new Set<(now: number) => void>();
  const clock: Clock = (onFrame) => (listeners.add(onFrame), () => listeners.delete(onFrame));
  const frame = (...times: number[]) => times.forEach((now) => listeners.forEach((it) => it(now)));
  return { clock, frame, running: () => listeners.size > 0 };
}

/** Counts its Ticks, 100 ms apart, and draws the count as a width. Other actions add 1000. */
export const counter: Game<number, { tag: 'Jump' }> = {
  newGame: () => 0,
  update: (count, { tag }) => count + (tag === 'Tick' ? 1 : 1000),
  view: (count) => [rect(0, 0, count + 1, 1, 'red')],
  delay: () => 100,
};

export function start<S, A>(game: Game<S, A>, options: Partial<RunOptions<S>> = {}) {
  const time = manualClock();
  const drawn: Scene[] = [];
  const interpreter = { render: (scene: Scene) => drawn.push(scene) };
  return { ...time, drawn, ...run(game, { interpreter, clock: time.clock, ...options }) };
}

/** The times of a display's frames, from 0 to `seconds`. */
export const framesAt = (hertz: number, seconds: number) =>
  Array.from({ length: hertz * seconds + 1 }, (_, i) => (i * 1000) / hertz);
