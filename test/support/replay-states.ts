import { checked, oneOf } from '../../src/check/expect';
import { GAME_NAMES, SHIPPED_GAMES } from '../../src/games/catalog';
import type { AnyGame, Replay } from '../../src/games/game';

/** The shipped game of a checked replay, and its states, lazily: the first, then one an action. */
export function statesOf(replay: Replay): { game: AnyGame; states: Iterable<unknown> } {
  const name = checked('UNSUPPORTED_FORMAT', () => oneOf(replay.game, 'game', GAME_NAMES));
  const { create } = SHIPPED_GAMES[GAME_NAMES.indexOf(name)];
  const game = create({ ...replay.options, size: replay.size });
  function* states(): Generator<unknown, void> {
    let state = game.newGame(replay.seed);
    yield state;
    for (const action of replay.actions) yield (state = game.update(state, action));
  }
  return { game, states: { [Symbol.iterator]: states } };
}
