// The shipped games by name, for programs that learn from a file which game they have.
import { checked, isObject, oneOf, type Fields } from '../check/expect';
import { blocks } from './blocks/game';
import { parseBlocksState } from './blocks/parse';
import type { Game, Replay } from './game';
import { createMaze } from './maze/game';
import { parseMazeState } from './maze/parse';
import { createPong } from './pong/game';
import { parsePongState } from './pong/parse';
import { createSnake } from './snake/game';
import { parseBoard } from './snake/parse';

/** A game whose states and actions have been checked at run time. */
export type AnyGame = Game<unknown, unknown>;

interface Entry {
  readonly create: (options: Fields) => unknown;
  /** A list that this game's states have, and no other file that we read. */
  readonly mark: string;
  readonly parse: (state: unknown) => unknown;
}

const GAMES: Readonly<Record<string, Entry>> = {
  snake: { create: createSnake, mark: 'snake', parse: parseBoard },
  blocks: { create: () => blocks, mark: 'well', parse: parseBlocksState },
  pong: { create: createPong, mark: 'paddles', parse: parsePongState },
  maze: { create: createMaze, mark: 'monsters', parse: parseMazeState },
};

export const GAME_NAMES: readonly string[] = Object.keys(GAMES);

/** The shipped game of that name, created with the `options` and `size` of a replay. */
export function gameNamed(name: string, options: Fields = {}): AnyGame {
  checked('INVALID_OPTION', () => oneOf(name, 'game', GAME_NAMES));
  return GAMES[name].create(options) as AnyGame;
}

/** The game of a checked replay, and its states, lazily: the first, then one for each action. */
export function statesOf(replay: Replay): { game: AnyGame; states: Iterable<unknown> } {
  checked('UNSUPPORTED_FORMAT', () => oneOf(replay.game, 'game', GAME_NAMES));
  const game = gameNamed(replay.game, { ...replay.options, size: replay.size });
  function* states(): Generator<unknown, void> {
    let state = game.newGame(replay.seed);
    yield state;
    for (const action of replay.actions) yield (state = game.update(state, action));
  }
  return { game, states: { [Symbol.iterator]: states } };
}

/** Whether a JSON value is plainly a state, whatever other columns a database has added to it. */
export const isState = (value: unknown): boolean =>
  isObject(value) &&
  !('board' in value) &&
  Object.values(GAMES).some(({ mark }) => Array.isArray(value[mark]));

/** The shipped game that a JSON value is a state of, if any, with the state checked for `view`. */
export function recognise(value: unknown): { game: AnyGame; state: unknown } | undefined {
  const name = GAME_NAMES.find((it) => isObject(value) && GAMES[it].mark in value);
  return name === undefined ? name : { game: gameNamed(name), state: GAMES[name].parse(value) };
}
