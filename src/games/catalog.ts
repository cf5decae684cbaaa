// The shipped games, for programs that learn from a file or a flag which game they have.
import { checked, isObject, oneOf } from '../check/expect';
import { BLOCKS_DESCRIPTION } from './blocks/description';
import type { ShippedDescription } from './description';
import type { AnyGame, Replay } from './game';
import { MAZE_DESCRIPTION } from './maze/description';
import { PONG_DESCRIPTION } from './pong/description';
import { SNAKE_DESCRIPTION } from './snake/description';

/** Each `view` is only ever given what the `readState` or the game beside it has made. */
export const SHIPPED_GAMES = [
  SNAKE_DESCRIPTION,
  BLOCKS_DESCRIPTION,
  PONG_DESCRIPTION,
  MAZE_DESCRIPTION,
] as readonly ShippedDescription[];

export const GAME_NAMES: readonly string[] = SHIPPED_GAMES.map(({ name }) => name);

/** The shipped game of this name, in any letter case. */
export const gameNamed = (name: string): ShippedDescription | undefined =>
  SHIPPED_GAMES.find((it) => it.name === name.toLowerCase());

/** The shipped game that a JSON value is meant as a state of, sound or not. */
export function gameOfState(value: unknown): ShippedDescription | undefined {
  const fields = isObject(value) ? Object.keys(value).map((name) => name.toLowerCase()) : [];
  return SHIPPED_GAMES.find(({ stateField }) => fields.includes(stateField));
}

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
