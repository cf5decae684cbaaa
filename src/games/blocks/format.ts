import type { ReplayFormat } from '../replay/format';
import { BLOCKS_ACTIONS } from './actions';

export const BLOCKS_FORMAT: ReplayFormat = { name: 'blocks', actions: BLOCKS_ACTIONS };
