import type { ReplayFormat } from '../replay/format';
import { PONG_ACTIONS } from './actions';
import { pongOptions } from './options';

export const PONG_FORMAT: ReplayFormat = {
  name: 'pong',
  actions: PONG_ACTIONS,
  option: { name: 'computer', read: pongOptions },
};
