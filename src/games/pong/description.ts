import type { ShippedDescription } from '../description';
import type { AnyGame } from '../game';
import { COMMON_HINTS } from '../shared/controls';
import { STATUSES } from '../shared/status';
import { MOVES } from './actions';
import { PONG_FORMAT } from './format';
import { createPong } from './game';
import { parsePongState } from './parse';
import type { PongState } from './state';
import { view } from './view';

export const PONG_DESCRIPTION: ShippedDescription<PongState> = {
  name: PONG_FORMAT.name,
  format: PONG_FORMAT,
  create: (settings) => createPong(settings) as AnyGame,
  stateField: 'paddles',
  stateWords: { status: STATUSES, move: MOVES },
  readState: parsePongState,
  view,
  onGrid: false,
  terminalPixel: 10,
  keyHints: ({ options }) => [
    ...(options?.computer ? ['Q/A or Up/Down move'] : ['Q/A left paddle', 'P/L right paddle']),
    ...COMMON_HINTS,
  ],
};
