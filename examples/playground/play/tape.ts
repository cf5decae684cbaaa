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

export interface Tape<State> {
  readonly clock: Clock;
  readonly record: (state: State) => void;
  /** Forgets all but the newest state, as when a game starts anew. */
  readonly trim: () => void;
  /** Stops time and shows a state of the history. */
  readonly seek: (index: number) => void;
  /** Goes on from the newest state. */
  readonly resume: () => void;
  readonly position: () => Position<State>;
  readonly subscribe: (notify: () => void) => () => void;
}

/** A tape that is stopped at `first`. States are immutable, so keeping them is all it takes. */
export function createTape<State>(first: State): Tape<State> {
  let states = [first];
  let position: Position<State> = { state: first, index: 0, last: 0, live: false };
  const listeners = new Set<() => void>();

  function show(index: number, live: boolean): void {
    position = { state: states[index], index, last: states.length - 1, live };
    for (const notify of listeners) notify();
  }

  const clock: Clock = (onFrame) => {
    let played = 0;
    let before: number | undefined;
    let pending = requestAnimationFrame(function frame(now) {
      pending = requestAnimationFrame(frame);
      if (position.live) played += now - (before ?? now);
      before = now;
      onFrame(played);
    });
    return () => cancelAnimationFrame(pending);
  };

  return {
    clock,
    record: (state) => {
      states.push(state);
      show(position.live ? states.length - 1 : position.index, position.live);
    },
    trim: () => {
      states = states.slice(-1);
      show(0, position.live);
    },
    seek: (index) => show(index, false),
    resume: () => show(states.length - 1, true),
    position: () => position,
    subscribe: (notify) => {
      listeners.add(notify);
      return () => listeners.delete(notify);
    },
  };
}
