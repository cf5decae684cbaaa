import { MAX_SIDE } from '../../check/limits';
import { deflater } from '../deflate/deflate';
import type { PixelBytes } from './chunks';
import type { Runs } from './runs';

const NO_FILTER = 0;
const UP_FILTER = 2;
const HIGH_BITS = 0x80808080 | 0;

// One row under the Up filter, as runs.
const upValues = new Int32Array(MAX_SIDE);
const upEnds = new Uint16Array(MAX_SIDE);

/** Subtracts each of four bytes from its own, with no borrow between them. */
const minus = (a: number, b: number): number =>
  ((a | HIGH_BITS) - (b & ~HIGH_BITS)) ^ ((a ^ ~b) & HIGH_BITS);

/**
 * Filters the row whose runs go from `start` to `end` against the one whose runs start at `above`.
 * Returns how many runs that leaves, or 0 as soon as it is more than `most`.
 */
function filterUp(
  { values, ends }: Runs,
  above: number,
  start: number,
  end: number,
  most: number,
): number {
  let count = 0;
  for (let at = start, over = above; at < end;) {
    const value = minus(values[at], values[over]);
    const stop = Math.min(ends[at], ends[over]);
    if (count === 0 || upValues[count - 1] !== value) {
      if (count === most) return 0;
      upValues[count++] = value;
    }
    upEnds[count - 1] = stop;
    if (ends[at] === stop) at++;
    if (ends[over] === stop) over++;
  }
  return count;
}

/** PNG's image data. It is a view of scratch space, valid until the next call. */
export function compressRows(runs: Runs, pixelBytes: PixelBytes): Uint8Array {
  const { grid, firsts, values, ends } = runs;
  const { width, rows, ys } = grid;
  deflater.begin(width, pixelBytes);
  // Colours change little from row to row, so their differences pack well even in more runs.
  // The differences between palette indices mean nothing, so they must save most of the runs.
  const worth = pixelBytes === 1 ? 0.25 : 1.5;
  for (let row = 0; row < rows; row++) {
    const start = firsts[row];
    const end = firsts[row + 1];
    const up =
      row === 0 ? 0 : filterUp(runs, firsts[row - 1], start, end, Math.ceil((end - start) * worth));
    if (up > 0) deflater.row(UP_FILTER, upValues, upEnds, 0, up);
    else deflater.row(NO_FILTER, values, ends, start, end);
    if (ys[row + 1] - ys[row] > 1) deflater.zeroRows(UP_FILTER, ys[row + 1] - ys[row] - 1);
  }
  return deflater.finish();
}
