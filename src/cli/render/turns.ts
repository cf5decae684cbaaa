// Picks the turns to draw. They come in order, and are iterated once.
import { isTick, type AnyGame, type Replay } from '../../games/game';
import type { AnimationFrame } from '../../interpreters/interpreter';
import type { Scene } from '../../scene/nodes';
import { failureAt, refuse } from '../failure';
import type { Request } from './request';

export interface Turn {
  readonly number: number;
  /** What a message calls this turn: `turn N` by default, and nothing if it is empty. */
  readonly place?: string;
  /** Called only for the turns that are drawn. */
  readonly view: () => Scene;
  /** The milliseconds that the game itself gives this turn. */
  readonly delay?: (() => number) | undefined;
  /** Whether the game is unchanged, as in a pause or after its end. */
  readonly idle?: boolean;
}

/** What an input file holds. */
export interface Content {
  /** At least one, in order. Each call starts again from the first. */
  readonly turns: () => Iterable<Turn>;
  /** Whether all of it lies in cells of `CELL` units, so that one character a cell shows it. */
  readonly onGrid: boolean;
  /** Scene units across one character of `ansi`, if the default would lose detail. */
  readonly unitsPerColumn?: number;
}

/** Tells the user of a choice that was made for them. */
export type Note = (message: string) => void;

/** The turns numbered `from` to `to`. If there is none, the failure says which there are. */
function* between(turns: Iterable<Turn>, from: number, to: number): Generator<Turn> {
  let [first, last, found] = [Infinity, -Infinity, false];
  for (const turn of turns) {
    first = Math.min(first, turn.number);
    last = turn.number;
    if (turn.number >= from && turn.number <= to) {
      found = true;
      yield turn;
    }
    if (found && turn.number >= to) return;
  }
  if (found) return;
  const asked = from === to ? from : to === Infinity ? `from ${from} on` : `from ${from} to ${to}`;
  const held = first === last ? `its only turn is ${first}` : `they go from ${first} to ${last}`;
  refuse(`has no turn ${asked}; ${held}`);
}

function atTurn<T>({ number, place = `turn ${number}` }: Turn, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw place ? failureAt(place, error) : error;
  }
}

/** The picture would be one blank pixel. */
const refuseEmpty = (): never => refuse('view returned an empty list, with nothing to draw');

/** The picture of one turn, by default the last. */
export function stillOf(turns: Iterable<Turn>, number?: number): Scene {
  // `between` gives at least one turn, or fails.
  let last!: Turn;
  for (const turn of between(turns, number ?? -Infinity, number ?? Infinity)) last = turn;
  const scene = atTurn(last, last.view);
  return scene.length > 0 ? scene : atTurn(last, refuseEmpty);
}

/**
 * The frames of a range of turns, each for `delay`, or else for as long as its game says. Idle
 * turns are left out, so that the animation does not freeze.
 */
export function* framesOf(
  turns: Iterable<Turn>,
  { from = 0, to = Infinity, delay }: Pick<Request, 'from' | 'to' | 'delay'>,
): Generator<AnimationFrame> {
  let [started, hasShapes] = [false, false];
  for (const turn of between(turns, from, to)) {
    if (started && turn.idle) continue;
    yield atTurn(turn, () => {
      const scene = turn.view();
      hasShapes ||= scene.length > 0;
      const time = delay ?? turn.delay?.();
      return time === undefined ? scene : { scene, delay: time };
    });
    started = true;
  }
  if (!hasShapes) refuseEmpty();
}

/**
 * Plays a replay, lazily. Turn 0 is the start, and each action for which `startsTurn` holds begins
 * the next. The other actions take no time, and show in the turn during which they came.
 */
export function* replayTurns(
  { seed, actions }: Replay,
  game: AnyGame,
  startsTurn: (action: unknown) => boolean = isTick,
): Generator<Turn, void> {
  let state = game.newGame(seed);
  let number = 0;
  let shown: unknown;
  /** An `update` that changes its state in place always returns the same one, yet is not idle. */
  let makesNewStates = false;

  function turnOf(current: unknown): Turn {
    const idle = makesNewStates && current === shown;
    shown = current;
    return { number, idle, view: () => game.view(current), delay: () => game.delay(current) };
  }

  for (const [index, action] of actions.entries()) {
    if (startsTurn(action)) {
      yield turnOf(state);
      number++;
    }
    try {
      const next = game.update(state, action);
      makesNewStates ||= next !== state;
      state = next;
    } catch (error) {
      throw failureAt(`actions[${index}] (turn ${number})`, error);
    }
  }
  yield turnOf(state);
}

/** Whether a replay's other actions change the state, and none of its Ticks does. */
function ignoresTicks({ seed, actions }: Replay, game: AnyGame): boolean {
  let hasMoved = false;
  try {
    // A copy, in case `newGame` always returns one object and `update` changes it in place.
    let state: unknown = structuredClone(game.newGame(seed));
    for (const action of actions) {
      const next = game.update(state, action);
      if (next !== state && isTick(action)) return false;
      hasMoved ||= next !== state;
      state = next;
    }
  } catch {
    // The error is reported, with its place, if the turns that are drawn reach it.
  }
  return hasMoved;
}

/**
 * Which actions of a user's replay begin a turn. A game without a clock, such as a board game, has
 * no Ticks, or only those that `play` recorded while the player thought. Each move is then a turn.
 */
export const turnRule = (replay: Replay, game: AnyGame): ((action: unknown) => boolean) =>
  replay.actions.some(isTick) && !ignoresTicks(replay, game) ? isTick : (it) => !isTick(it);
