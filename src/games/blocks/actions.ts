import type { ActionTable } from '../shared/actions';

/** What can happen in a game of falling blocks. */
export type BlocksAction =
  | { readonly tag: 'Tick' }
  | { readonly tag: 'RotL' }
  | { readonly tag: 'RotR' }
  | { readonly tag: 'MDown' }
  | { readonly tag: 'MLeft' }
  | { readonly tag: 'MRight' }
  | { readonly tag: 'Drop' }
  | { readonly tag: 'Quit' }
  | { readonly tag: 'None' }
  | { readonly tag: 'TogglePause' }
  | { readonly tag: 'Restart' };

export const BLOCKS_ACTIONS: ActionTable<BlocksAction> = {
  Tick: {},
  RotL: {},
  RotR: {},
  MDown: {},
  MLeft: {},
  MRight: {},
  Drop: {},
  Quit: {},
  None: {},
  TogglePause: {},
  Restart: {},
};
