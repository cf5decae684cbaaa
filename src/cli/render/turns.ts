// Picks from the turns of a game, which come in order and are gone through once.
import type { AnimationFrame } from '../../interpreters/interpreter';
import type { Scene } from '../../scene/shapes';
import { refuse } from '../failure';

export interface Turn {
  readonly number: number;
  /** Called only for the turns that are drawn. */
  readonly view: () => Scene;
  /** The milliseconds that the game itself gives this turn. */
  readonly delay?: number;
  /** Whether the game stands still, as in a pause or after its end. */
  readonly idle?: boolean;
}

/** The turns numbered `from` to `to`. Having none is a failure that says which there are. */
function* between(turns: Iterable<Turn>, from: number, to: number): Generator<Turn> {
  let [first, last, found] = [Infinity, -Infinity, false];
  for (const turn of turns) {
    if (found && turn.number > to) return;
    [first, last] = [Math.min(first, turn.number), turn.number];
    if (turn.number < from || turn.number > to) continue;
    found = true;
    yield turn;
  }
  if (found) return;
  const asked = from === to ? from : to === Infinity ? `from ${from} on` : `from ${from} to ${to}`;
  const held = first === last ? `its only turn is ${first}` : `they go from ${first} to ${last}`;
  refuse(`has no turn ${asked}; ${held}`);
}

/** The picture of one turn, by default the last. */
export function stillOf(turns: Iterable<Turn>, number?: number): Scene {
  let last: Turn | undefined;
  for (last of between(turns, number ?? -Infinity, number ?? Infinity));
  return (last as Turn).view();
}

/**
 * The frames of a range of turns, each for `delay`, or else for as long as its game says. Idle
 * turns are left out, so that the animation does not freeze.
 */
export function* framesOf(
  turns: Iterable<Turn>,
  from = 0,
  to = Infinity,
  delay?: number,
): Generator<AnimationFrame> {
  let started = false;
  for (const turn of between(turns, from, to)) {
    if (started && turn.idle) continue;
    started = true;
    const time = delay ?? turn.delay;
    yield time === undefined ? turn.view() : { scene: turn.view(), delay: time };
  }
}
