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

  function turnOf(current: unknown): Turn {
    const idle = current === shown;
    shown = current;
    return { number, idle, view: () => game.view(current), delay: () => game.delay(current) };
  }

  for (const [index, action] of actions.entries()) {
    if (startsTurn(action)) {
      yield turnOf(state);
      number++;
    }
    try {
      state = game.update(state, action);
    } catch (error) {
      throw failureAt(`actions[${index}] (turn ${number})`, error);
    }
  }
  yield turnOf(state);
}

/** A game without a clock, such as a board game, has no Ticks. Each of its actions is a turn. */
export const turnRule = ({ actions }: Replay): ((action: unknown) => boolean) =>
  actions.some(isTick) ? isTick : () => true;
