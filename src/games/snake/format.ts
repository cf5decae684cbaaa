import type { ReplayFormat } from '../replay/format';
import { STEERING_ACTIONS } from '../shared/controls';
import { snakeSize } from './options';

export const SNAKE_FORMAT: ReplayFormat = {
  name: 'snake',
  actions: STEERING_ACTIONS,
  size: snakeSize,
};
