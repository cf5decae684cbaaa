import { RunDeflater } from './deflate';
import type { Grid } from './grid';
import type { PixelBytes } from './png-chunks';

const NO_FILTER = 0;
const UP_FILTER = 2;
const HIGH_BITS = 0x80808080 | 0;

/** Subtracts each of four bytes from its own, with no borrow between them. */
const minus = (a: number, b: number): number =>
  ((a | HIGH_BITS) - (b & ~HIGH_BITS)) ^ ((a ^ ~b) & HIGH_BITS);

/** Whether a row falls into fewer runs as its difference from the row above than as it is. */
function prefersUp(values: Int32Array, start: number, columns: number): boolean {
  let gain = 0;
  for (let at = start + 1, end = start + columns; at < end; at++) {
    const step = values[at] - values[at - 1];
    const stepAbove = values[at - columns] - values[at - columns - 1];
    gain += Number(step !== 0) - Number(step !== stepAbove);
  }
  return gain > 0;
}

/**
 * The compressed image data of a grid whose cells hold `values`: palette indices or packed colours.
 * It is a view of scratch space, valid until the next call.
 */
export function compressRows(grid: Grid, values: Int32Array, pixelBytes: PixelBytes): Uint8Array {
  const { width, columns, rows, xs, ys } = grid;
  const stream = new RunDeflater(pixelBytes);
  for (let row = 0; row < rows; row++) {
    const start = row * columns;
    const up = row > 0 && prefersUp(values, start, columns);
    stream.byte(up ? UP_FILTER : NO_FILTER);
    let unit = up ? minus(values[start], values[start - columns]) : values[start];
    let from = 0;
    for (let column = 1, at = start + 1; column < columns; column++, at++) {
      const next = up ? minus(values[at], values[at - columns]) : values[at];
      if (next === unit) continue;
      stream.run(unit, xs[column] - from);
      unit = next;
      from = xs[column];
    }
    stream.run(unit, width - from);
    for (let repeat = ys[row + 1] - ys[row]; repeat > 1; repeat--) {
      stream.byte(UP_FILTER);
      stream.run(0, width);
    }
  }
  return stream.finish();
}
