// The shipped games by name, for programs that learn from a file which game they have.
import { checked, isObject, oneOf, type Fields } from '../scene/expect';
import { blocks } from './blocks/game';
import { parseBlocksState } from './blocks/parse';
import type { Game, Replay } from './game';
import type { Rows } from './maze/cells';
import { createMaze, maze } from './maze/game';
import { parseMazeState } from './maze/parse';
import { createPong } from './pong/game';
import { parsePongState } from './pong/parse';
import { snake } from './snake/game';
import { parseBoard } from './snake/parse';
import { newGame } from './snake/state';

/** A game whose states and actions have been checked at run time. */
export type AnyGame = Game<unknown, unknown>;

interface Entry {
  readonly create: (options: Fields) => unknown;
  /** A field that this game's states have, and no other file that we read. */
  readonly mark: string;
  readonly parse: (state: unknown) => unknown;
}

const GAMES: Readonly<Record<string, Entry>> = {
  snake: { create: () => snake, mark: 'snake', parse: parseBoard },
  blocks: { create: () => blocks, mark: 'well', parse: parseBlocksState },
  pong: { create: createPong, mark: 'paddles', parse: parsePongState },
  maze: {
    create: ({ rows }) => (rows === undefined ? maze : createMaze(rows as Rows)),
    mark: 'monsters',
    parse: parseMazeState,
  },
};

export const GAME_NAMES: readonly string[] = ['snake', 'blocks', 'pong', 'maze'];

/** The shipped game of that name, created with the `options` of a replay. */
export function gameNamed(name: string, options: Fields = {}): AnyGame {
  checked('INVALID_OPTION', () => oneOf(name, 'game', GAME_NAMES));
  return GAMES[name].create(options) as AnyGame;
}

/** The game of a checked replay, and its states, lazily: the first, then one for each action. */
export function statesOf(replay: Replay): { game: AnyGame; states: Iterable<unknown> } {
  checked('UNSUPPORTED_FORMAT', () => oneOf(replay.game, 'game', GAME_NAMES));
  const game = gameNamed(replay.game, replay.options);
  function* states(): Generator<unknown, void> {
    let state = replay.size ? newGame(replay.seed, replay.size) : game.newGame(replay.seed);
    yield state;
    for (const action of replay.actions) yield (state = game.update(state, action));
  }
  return { game, states: { [Symbol.iterator]: states } };
}

/** The shipped game that a JSON value is a state of, if any, with the state checked for `view`. */
export function recognise(value: unknown): { game: AnyGame; state: unknown } | undefined {
  const name = GAME_NAMES.find((it) => isObject(value) && GAMES[it].mark in value);
  return name === undefined ? name : { game: gameNamed(name), state: GAMES[name].parse(value) };
}
