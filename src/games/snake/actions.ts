import type { ActionTable } from '../actions';
import type { Direction } from '../game';
import { DIRECTIONS } from '../grid';

/** What can happen in a game of Snake. */
export type Action =
  | { readonly tag: 'Tick' }
  | { readonly tag: 'Turn'; readonly direction: Direction }
  | { readonly tag: 'TogglePause' }
  | { readonly tag: 'Restart' };

export const SNAKE_ACTIONS: ActionTable<Action> = {
  Tick: {},
  Turn: { direction: DIRECTIONS },
  TogglePause: {},
  Restart: {},
};
