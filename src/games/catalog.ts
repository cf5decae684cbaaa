// The shipped games, for the command, which learns from a file or a flag which game it has.
import { isObject, type Fields } from '../check/expect';
import { BLOCKS_FORMAT, parseBlocksState } from './blocks/checks';
import { blocks } from './blocks/game';
import { KINDS } from './blocks/well';
import type { AnyGame } from './game';
import { MAZE_FORMAT, parseMazeState } from './maze/checks';
import { createMaze } from './maze/game';
import { MONSTER_KINDS } from './maze/rules';
import { parsePongState, PONG_FORMAT } from './pong/checks';
import { createPong } from './pong/game';
import { MOVES } from './pong/rules';
import type { ReplayFormat } from './shared/checks';
import { STATUSES } from './shared/controls';
import { DIRECTIONS } from './shared/grid';
import { parseBoard, SNAKE_FORMAT } from './snake/checks';
import { createSnake } from './snake/game';
import { createView } from './snake/view';

/**
 * How a file is spelled, so that one typed in another letter case can be read. It has each field
 * that holds one of a few words, with those words, and each field with a capital in its name.
 */
export type Words = Readonly<Record<string, readonly unknown[]>>;

/** How to recognise, read, draw and play one shipped game. */
export interface ShippedGame extends ReplayFormat {
  /** Makes the game, given the `options` and the `size` of a replay as the fields of one object. */
  readonly create: (settings: Fields) => AnyGame;
  /** A list that its states have, and no other file that the command reads. */
  readonly stateField: string;
  readonly stateWords: Words;
  /** Checks a state from a file, and returns what the game's `view` takes. */
  readonly readState: (value: unknown) => unknown;
  /** Its `view` on a light background, if it has one. */
  readonly lightView?: AnyGame['view'];
  /** Whether all that it draws lies in cells of `CELL` units, so that a character can show each. */
  readonly onGrid: boolean;
  /** Its own keys in words, the most needed first. */
  readonly keyHints: (game: AnyGame) => readonly string[];
}

export const SHIPPED_GAMES: readonly ShippedGame[] = [
  {
    ...SNAKE_FORMAT,
    create: (settings) => createSnake(settings) as AnyGame,
    stateField: 'snake',
    stateWords: { status: STATUSES },
    readState: parseBoard,
    lightView: createView({ background: '#fafafa', text: '#212121' }) as AnyGame['view'],
    onGrid: true,
    keyHints: () => ['Arrows or WASD steer'],
  },
  {
    ...BLOCKS_FORMAT,
    create: () => blocks as AnyGame,
    stateField: 'well',
    stateWords: { status: STATUSES, kind: KINDS, next: KINDS, bag: KINDS },
    readState: parseBlocksState,
    onGrid: true,
    keyHints: () => ['Arrows move', 'Up/Z rotate', 'Enter drop'],
  },
  {
    ...PONG_FORMAT,
    create: (settings) => createPong(settings) as AnyGame,
    stateField: 'paddles',
    stateWords: { status: STATUSES, move: MOVES },
    readState: parsePongState,
    onGrid: false,
    keyHints: ({ options }) =>
      options?.computer ? ['Q/A or Up/Down move'] : ['Q/A left paddle', 'P/L right paddle'],
  },
  {
    ...MAZE_FORMAT,
    create: (settings) => createMaze(settings) as AnyGame,
    stateField: 'monsters',
    stateWords: {
      status: STATUSES,
      direction: DIRECTIONS,
      turn: DIRECTIONS,
      kind: MONSTER_KINDS,
      mouthOpen: [],
    },
    readState: parseMazeState,
    onGrid: false,
    keyHints: () => ['Arrows or WASD steer'],
  },
];

export const GAME_NAMES: readonly string[] = SHIPPED_GAMES.map(({ name }) => name);

/** The shipped game of this name, in any letter case. */
export const gameNamed = (name: string): ShippedGame | undefined =>
  SHIPPED_GAMES.find((it) => it.name === name.toLowerCase());

/** The shipped game that a JSON value is meant as a state of, valid or not. */
export function gameOfState(value: unknown): ShippedGame | undefined {
  const fields = isObject(value) ? Object.keys(value).map((name) => name.toLowerCase()) : [];
  return SHIPPED_GAMES.find(({ stateField }) => fields.includes(stateField));
}
