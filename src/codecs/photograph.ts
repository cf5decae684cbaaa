// Artwork repeats itself, and the lossless encoders copy what came before. A photograph never does, but
// each pixel is close to what its neighbours predict, so they write the small differences instead.
import { hashStep } from './bytes';
import type { Grid } from './grid';

/** Every sixteenth row is looked at. Rows of tiles then tend to be met at the same height. */
const ROW_STEP = 16;
/** Neighbours whose greens are closer than this are shades of one surface, with no edge between them. */
const SHADE = 24;
const HASH_BITS = 12;
const seen = new Int32Array(1 << HASH_BITS);

/** Whether most of the changes of colour in a grid are slight and new, as in a photograph. */
export function isPhotographic({ width, height, columns, rows, cells }: Grid): boolean {
  if (4 * columns * rows < width * height || rows < ROW_STEP) return false;
  seen.fill(0);
  let looked = 0;
  let changes = 0;
  let shades = 0;
  for (let row = ROW_STEP / 2; row < rows; row += ROW_STEP, looked += columns) {
    let left = cells[row * columns + 1];
    for (let at = row * columns + 2, end = (row + 1) * columns; at < end; at++) {
      const color = cells[at];
      if (color === left) continue;
      changes++;
      if (Math.abs(((color >> 8) & 255) - ((left >> 8) & 255)) < SHADE) {
        const hash = hashStep(hashStep(hashStep(0, color), left), cells[at - 2]);
        const slot = hash >>> (32 - HASH_BITS);
        if (seen[slot] !== hash) shades++;
        seen[slot] = hash;
      }
      left = color;
    }
  }
  return 3 * shades > 2 * changes && 5 * shades > looked;
}
