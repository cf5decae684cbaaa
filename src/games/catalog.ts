// The shipped games, for programs that learn from a file or a flag which game they have.
import { isObject } from '../check/expect';
import { BLOCKS_FORMAT, parseBlocksState } from './blocks/checks';
import { blocks } from './blocks/game';
import type { BlocksState } from './blocks/rules';
import { view as blocksView } from './blocks/view';
import { KINDS } from './blocks/well';
import type { ShippedDescription } from './description';
import type { AnyGame } from './game';
import { MAZE_FORMAT, parseMazeState } from './maze/checks';
import { createMaze } from './maze/game';
import { MONSTER_KINDS, type MazeState } from './maze/rules';
import { view as mazeView } from './maze/view';
import { parsePongState, PONG_FORMAT } from './pong/checks';
import { createPong } from './pong/game';
import { MOVES, type PongState } from './pong/rules';
import { view as pongView } from './pong/view';
import { COMMON_HINTS, STATUSES, STEERING_HINTS } from './shared/controls';
import { DIRECTIONS } from './shared/grid';
import { parseBoard, SNAKE_FORMAT } from './snake/checks';
import { createSnake } from './snake/game';
import type { Board } from './snake/rules';
import { createView, view as snakeView } from './snake/view';

const SNAKE_DESCRIPTION: ShippedDescription<Board> = {
  name: SNAKE_FORMAT.name,
  format: SNAKE_FORMAT,
  create: (settings) => createSnake(settings) as AnyGame,
  stateField: 'snake',
  stateWords: { status: STATUSES },
  readState: parseBoard,
  view: snakeView,
  lightView: (board) => createView({ background: '#fafafa', text: '#212121' })(board),
  onGrid: true,
  terminalPixel: 10,
  keyHints: () => STEERING_HINTS,
};

const BLOCKS_DESCRIPTION: ShippedDescription<BlocksState> = {
  name: BLOCKS_FORMAT.name,
  format: BLOCKS_FORMAT,
  create: () => blocks as AnyGame,
  stateField: 'well',
  stateWords: { status: STATUSES, kind: KINDS, next: KINDS, bag: KINDS },
  readState: parseBlocksState,
  view: blocksView,
  onGrid: true,
  terminalPixel: 10,
  keyHints: () => ['Arrows move', 'Up/Z rotate', 'Enter drop', ...COMMON_HINTS],
};

const PONG_DESCRIPTION: ShippedDescription<PongState> = {
  name: PONG_FORMAT.name,
  format: PONG_FORMAT,
  create: (settings) => createPong(settings) as AnyGame,
  stateField: 'paddles',
  stateWords: { status: STATUSES, move: MOVES },
  readState: parsePongState,
  view: pongView,
  onGrid: false,
  terminalPixel: 10,
  keyHints: ({ options }) => [
    ...(options?.computer ? ['Q/A or Up/Down move'] : ['Q/A left paddle', 'P/L right paddle']),
    ...COMMON_HINTS,
  ],
};

const MAZE_DESCRIPTION: ShippedDescription<MazeState> = {
  name: MAZE_FORMAT.name,
  format: MAZE_FORMAT,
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
  view: mazeView,
  onGrid: false,
  terminalPixel: 10,
  keyHints: () => STEERING_HINTS,
};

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
