// A game's history, and the clock that stands still while the player looks back through it.
import type { Clock } from 'sceneprint/runtime';

export interface Position<State> {
  readonly state: State;
  /** The place of `state` in the history. */
  readonly index: number;
  readonly last: number;
  /** Whether time is passing for the game. */
  readonly live: boolean;
}

/** A state, and for how many milliseconds of play it was the newest. */
export interface Moment<State> {
  readonly state: State;
  readonly delay: number;
}

export interface Tape<State> {
  readonly clock: Clock;
  readonly record: (state: State) => void;
  /** Forgets all but the newest state, as when a game starts anew. */
  readonly trim: () => void;
  /** Stops time and shows a state of the history. */
  readonly seek: (index: number) => void;
  /** Goes on from the newest state. */
  readonly resume: () => void;
  /** The whole history. The time in which the game was frozen is no part of it. */
  readonly moments: () => readonly Moment<State>[];
  readonly position: () => Position<State>;
  readonly subscribe: (notify: () => void) => () => void;
}

/** In milliseconds. A hidden tab gets no frames, and that is no time of play. */
const LONGEST_FRAME = 250;

/** A tape that is stopped at `first`. States are immutable, so keeping them is all it takes. */
export function createTape<State>(first: State): Tape<State> {
  let moments = [{ state: first, delay: 0 }];
  let position: Position<State> = { state: first, index: 0, last: 0, live: false };
  const listeners = new Set<() => void>();

  function show(index: number, live: boolean): void {
    position = { state: moments[index].state, index, last: moments.length - 1, live };
    for (const notify of listeners) notify();
  }

  const clock: Clock = (onFrame) => {
    let played = 0;
    let before: number | undefined;
    let pending = requestAnimationFrame(function frame(now) {
      pending = requestAnimationFrame(frame);
      const step = position.live ? Math.min(now - (before ?? now), LONGEST_FRAME) : 0;
      before = now;
      played += step;
      // This frame draws the newest state, before its Ticks make others.
      moments.at(-1)!.delay += step;
      onFrame(played);
    });
    return () => cancelAnimationFrame(pending);
  };

  return {
    clock,
    record: (state) => {
      moments.push({ state, delay: 0 });
      show(position.live ? moments.length - 1 : position.index, position.live);
    },
    trim: () => {
      moments = moments.slice(-1);
      show(0, position.live);
    },
    seek: (index) => show(index, false),
    resume: () => show(moments.length - 1, true),
    moments: () => moments,
    position: () => position,
    subscribe: (notify) => {
      listeners.add(notify);
      return () => listeners.delete(notify);
    },
  };
}
