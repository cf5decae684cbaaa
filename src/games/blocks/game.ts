import type { Bindings, Game } from '../game';
import { COMMON_KEYS } from '../shared/controls';
import { seeded } from '../shared/random';
import { start, update, type BlocksAction, type BlocksState } from './rules';
import { view } from './view';

const LEFT: BlocksAction = { tag: 'MLeft' };
const RIGHT: BlocksAction = { tag: 'MRight' };
const DOWN: BlocksAction = { tag: 'MDown' };
const DROP: BlocksAction = { tag: 'Drop' };
const CLOCKWISE: BlocksAction = { tag: 'RotR' };
const ANTICLOCKWISE: BlocksAction = { tag: 'RotL' };

const KEYS: Bindings<BlocksAction> = {
  repeat: { ArrowLeft: LEFT, ArrowRight: RIGHT, ArrowDown: DOWN, a: LEFT, d: RIGHT, s: DOWN },
  press: {
    ArrowUp: CLOCKWISE,
    w: CLOCKWISE,
    x: CLOCKWISE,
    z: ANTICLOCKWISE,
    Enter: DROP,
    c: DROP,
    ...COMMON_KEYS,
  },
  swipe: { Left: LEFT, Right: RIGHT, Down: DROP, Up: ANTICLOCKWISE },
  tap: CLOCKWISE,
};

/**
 * Falling blocks in a 10×20 well. A piece falls a row in 800 ms at level 1, and in 15% less at
 * each further level, down to 50 ms.
 *
 * @example
 * ```ts
 * const state = blocks.update(blocks.newGame(42), { tag: 'Drop' });
 * const markup = svg().render(blocks.view(state));
 * ```
 */
export const blocks: Game<BlocksState, BlocksAction> = {
  name: 'blocks',
  newGame: (seed) => start(seeded(seed)),
  update,
  view,
  delay: ({ level }) => Math.max(50, Math.round(800 * 0.85 ** (level - 1))),
  keys: KEYS,
};
