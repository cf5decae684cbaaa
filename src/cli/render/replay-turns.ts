import type { AnyGame, Replay } from '../../games/game';
import { isTick } from '../../games/shared/actions';
import { failureAt } from '../failure';
import type { Turn } from './turns';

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
    // A copy, in case `newGame` gives out one object and `update` changes it in place.
    let state: unknown = structuredClone(game.newGame(seed));
    for (const action of actions) {
      const next = game.update(state, action);
      if (next !== state && isTick(action)) return false;
      hasMoved ||= next !== state;
      state = next;
    }
  } catch {
    // The fault is reported, with its place, if the turns that are drawn reach it.
  }
  return hasMoved;
}

/**
 * Which actions of a user's replay begin a turn. A game without a clock, such as a board game, has
 * no Ticks, or only those that `play` recorded while the player thought. Each move is then a turn.
 */
export const turnRule = (replay: Replay, game: AnyGame): ((action: unknown) => boolean) =>
  replay.actions.some(isTick) && !ignoresTicks(replay, game) ? isTick : (it) => !isTick(it);
