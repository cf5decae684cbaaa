import type { ShippedDescription } from '../description';
import type { AnyGame } from '../game';
import { STEERING_HINTS } from '../shared/controls';
import { STATUSES } from '../shared/status';
import { SNAKE_FORMAT } from './format';
import { createSnake } from './game';
import { parseBoard } from './parse';
import type { Board } from './state';
import { createView, view } from './view';

export const SNAKE_DESCRIPTION: ShippedDescription<Board> = {
  name: SNAKE_FORMAT.name,
  format: SNAKE_FORMAT,
  create: (settings) => createSnake(settings) as AnyGame,
  stateField: 'snake',
  stateWords: { status: STATUSES },
  readState: parseBoard,
  view,
  lightView: (board) => createView({ background: '#fafafa', text: '#212121' })(board),
  onGrid: true,
  terminalPixel: 10,
  keyHints: () => STEERING_HINTS,
};
