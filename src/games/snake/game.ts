import { STEERING } from '../controls';
import type { Game } from '../game';
import type { Action } from './actions';
import { newGame, type GameState } from './state';
import { update } from './update';
import { view } from './view';

/** Snake on a 20×20 board. It starts at 150 ms a move and speeds up with the score, to 70 ms. */
export const snake: Game<GameState, Action> = {
  name: 'snake',
  newGame: (seed) => newGame(seed),
  update,
  view,
  delay: ({ score }) => Math.max(70, 150 - 2 * score),
  keys: STEERING,
};
