import type { ShippedDescription } from '../description';
import type { AnyGame } from '../game';
import { STEERING_HINTS } from '../shared/controls';
import { DIRECTIONS } from '../shared/grid';
import { STATUSES } from '../shared/status';
import { MAZE_FORMAT } from './format';
import { createMaze } from './game';
import { parseMazeState } from './parse';
import { MONSTER_KINDS, type MazeState } from './state';
import { view } from './view';

export const MAZE_DESCRIPTION: ShippedDescription<MazeState> = {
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
  view,
  onGrid: false,
  terminalPixel: 10,
  keyHints: () => STEERING_HINTS,
};
