import type { ReplayFormat } from '../replay/format';
import { STEERING_ACTIONS } from '../shared/controls';
import { mazeOptions } from './options';

export const MAZE_FORMAT: ReplayFormat = {
  name: 'maze',
  actions: STEERING_ACTIONS,
  option: { name: 'rows', read: mazeOptions },
};
