import type { ShippedDescription } from '../description';
import type { AnyGame } from '../game';
import { COMMON_HINTS } from '../shared/controls';
import { STATUSES } from '../shared/status';
import { BLOCKS_FORMAT } from './format';
import { blocks } from './game';
import { parseBlocksState } from './parse';
import { KINDS } from './pieces';
import type { BlocksState } from './state';
import { view } from './view';

export const BLOCKS_DESCRIPTION: ShippedDescription<BlocksState> = {
  name: BLOCKS_FORMAT.name,
  format: BLOCKS_FORMAT,
  create: () => blocks as AnyGame,
  stateField: 'well',
  stateWords: { status: STATUSES, kind: KINDS, next: KINDS, bag: KINDS },
  readState: parseBlocksState,
  view,
  onGrid: true,
  terminalPixel: 10,
  keyHints: () => ['Arrows move', 'Up/Z rotate', 'Enter drop', ...COMMON_HINTS],
};
