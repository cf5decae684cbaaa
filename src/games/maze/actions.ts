import type { ActionTable } from '../actions';
import type { Direction } from '../game';
import { DIRECTIONS } from '../grid';

/** What can happen in a maze chase. */
export type MazeAction =
  | { readonly tag: 'Tick' }
  | { readonly tag: 'Turn'; readonly direction: Direction }
  | { readonly tag: 'TogglePause' }
  | { readonly tag: 'Restart' };

export const MAZE_ACTIONS: ActionTable<MazeAction> = {
  Tick: {},
  Turn: { direction: DIRECTIONS },
  TogglePause: {},
  Restart: {},
};
