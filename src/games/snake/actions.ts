import type { ActionTable } from '../actions';
import { DIRECTIONS } from '../grid';
import type { Action } from './update';

export const SNAKE_ACTIONS: ActionTable<Action> = {
  Tick: {},
  Turn: { direction: DIRECTIONS },
  TogglePause: {},
  Restart: {},
};
