// The limits that several folders share. docs/limits.md lists them all, and says when each is checked.
import { checked, limit } from './expect';

/** Pixels along one side of a picture or an image. */
export const MAX_SIDE = 16_384;
/** Pixels in a picture or an image. */
export const MAX_PIXELS = 64_000_000;
/** Nodes in a scene. Shared children count each time, and deep nodes several times. */
export const MAX_NODES = 1_000_000;
/** Groups within each other. */
export const MAX_DEPTH = 256;
/** Characters in one Text. */
export const MAX_TEXT = 10_000;
/** Points of Polygons, segments of Paths, characters of Texts and glyphs in one scene, together. */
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

let lastBudget = 0;

/** Counts the work for one picture in painted pixels, and refuses one that would take too long. */
export class Budget {
  /** Tells one picture from another. */
  readonly id = ++lastBudget;
  spent = 0;
  private counted: Set<string | number> | undefined;

  spend(cost: number): void {
    this.spent += cost;
    if (this.spent <= MAX_COST) return;
    const total = Math.round(this.spent);
    checked('LIMIT_EXCEEDED', () => limit(total, 'scene', MAX_COST, 'pixels of painting'));
  }

  /** Counts work whose result is kept under `name`, whether or not an earlier picture has done it. */
  spendOnce(name: string | number, cost: number): void {
    this.counted ??= new Set();
    if (!this.counted.has(name)) this.spend(cost);
    this.counted.add(name);
  }
}
