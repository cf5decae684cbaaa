import { checked } from '../../check/expect';
import { optionsOf } from '../../check/options';
import type { Viewport } from '../../geometry/plane';
import type { Game } from '../game';
import { STEERING } from '../shared/controls';
import { snakeSize } from './checks';
import { newGame, update, type Action, type GameState } from './rules';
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

/** The options of {@link createSnake}. */
export interface SnakeOptions {
  /** The board, in cells. 20×20 by default. */
  readonly size?: Viewport | undefined;
}

/**
 * Snake on a board of another size, which its replays keep.
 *
 * @example
 * ```ts
 * const small = createSnake({ size: { width: 12, height: 8 } });
 * ```
 */
export function createSnake(options: SnakeOptions = {}): Game<GameState, Action> {
  const size = checked('INVALID_OPTION', () => snakeSize(optionsOf(options, ['size']).size));
  return size ? { ...snake, size, newGame: (seed) => newGame(seed, size) } : snake;
}
