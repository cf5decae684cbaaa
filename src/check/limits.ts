// The limits that several folders share. docs/limits.md lists them all, and says when each is checked.
import { checked, limit } from './expect';

/** Pixels along one side of a picture or an image. */
export const MAX_SIDE = 16_384;
/** Pixels in a picture or an image. */
export const MAX_PIXELS = 64_000_000;
export const MAX_SHAPES = 1_000_000;
/** Characters in one Text. */
export const MAX_TEXT = 10_000;
/** Points of Polygons and characters of Texts in one scene, together. */
export const MAX_DETAIL = 10_000_000;
/** Characters in an SVG document. JavaScript has no string much longer. */
export const MAX_MARKUP = 500_000_000;
/** Cells along one side of a board. */
export const MAX_BOARD_SIDE = 512;
export const MAX_FRAMES = 100_000;
export const MAX_FILE_BYTES = 128 * 1024 * 1024;
/** Effort for one picture, in painted pixels: a few seconds of a core. */
export const MAX_COST = 1_000_000_000;
/** The em height of a Text, in output pixels. */
export const MAX_TEXT_SIZE = 65_536;
/** Cells in a picture made of characters. */
export const MAX_CELLS = 4_000_000;
/** Pieces that the shapes of one scene are cut into, when they are lowered or sampled. */
export const MAX_PIECES = 4_000_000;
/** The length of an animation, in milliseconds: eleven days. */
export const MAX_DURATION = 1_000_000_000;
/** The size of an animation's file. */
export const MAX_OUTPUT_BYTES = 1 << 30;

/** Refuses a picture that would take too long. `cost` is in painted pixels. */
export function checkCost(cost: number): void {
  if (cost <= MAX_COST) return;
  checked('LIMIT_EXCEEDED', () => limit(Math.round(cost), 'scene', MAX_COST, 'pixels of painting'));
}
