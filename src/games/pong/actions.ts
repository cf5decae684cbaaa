import type { ActionTable } from '../shared/actions';

/** What a paddle does on each Tick, until it is told otherwise. */
export type PaddleMove = 'Up' | 'Down' | 'Still';

/** What can happen in a game of Pong. Player 1 is on the left. */
export type PongAction =
  | { readonly tag: 'Tick' }
  | { readonly tag: 'Paddle'; readonly player: 1 | 2; readonly move: PaddleMove }
  | { readonly tag: 'TogglePause' }
  | { readonly tag: 'Restart' };

export const MOVES: readonly PaddleMove[] = ['Up', 'Down', 'Still'];

export const PONG_ACTIONS: ActionTable<PongAction> = {
  Tick: {},
  Paddle: { player: [1, 2], move: MOVES },
  TogglePause: {},
  Restart: {},
};
