// A Grid as the bytes that a PNG compresses: for each row of pixels, a filter type and then the row.
import { MAX_SIDE } from '../../check/limits';
import { subtractBytes } from '../bytes';
import type { Deflater } from '../deflate/deflate';
import { LONGEST_RUN } from '../deflate/matcher';
import type { Grid } from '../grid';
import type { Palette } from './palette';

const [NO_FILTER, UP_FILTER] = [0, 2];
/**
 * A row of up to this many bytes is repeated as it is, for one match copies it, or several such.
 * A longer one is repeated as its difference from the row above, which is all zeros.
 */
const SHORT_ROW = 400;
/** A row with more runs than this fraction of its pixels is busy, as in a photograph. */
const BUSY_FRACTION = 0.35;
/** The first rows' breaks, up to so many, are kept for a second attempt if the palette overflows. */
const KEPT_BREAKS = 1 << 17;

/** Compresses one grid at a time: `begin` it, then ask for either form, or for one after the other. */
export interface RowCompressor {
  begin(grid: Grid): void;
  /** The pixels as indices of the palette, which it fills; `undefined` if that overflows. */
  compressIndices(grid: Grid): Uint8Array | undefined;
  compressColors(grid: Grid, pixelBytes: 3 | 4): Uint8Array;
}

export function rowCompressor(deflater: Deflater, palette: Palette): RowCompressor {
  const { values, starts } = deflater.window;
  /** Copies of one row of the grid, and of its `xs`. */
  const [cells, xs] = [0, 1].map(() => new Int32Array(MAX_SIDE + 3));
  /** The columns at which runs start. Those of the row in `cells` are from `row.from` up to `row.to`. */
  const breaks = new Uint16Array(KEPT_BREAKS + MAX_SIDE + 1);
  const row = { from: 0, to: 0 };
  /** Where the breaks of each row that is kept start, and then where the last end. */
  let kept = [0];

  /** Finds the breaks of `cells`, four columns at a time. `| 0` spares overflow checks. */
  function findBreaks(columns: number): void {
    cells[columns] = cells[columns + 1] = cells[columns + 2] = cells[columns - 1];
    row.from = kept[kept.length - 1];
    let end = row.from | 0;
    for (let at = 0, last = ~cells[0]; at < columns; at = (at + 4) | 0) {
      const a = cells[at];
      const b = cells[(at + 1) | 0];
      const c = cells[(at + 2) | 0];
      const d = cells[(at + 3) | 0];
      if (((a ^ last) | (b ^ last) | (c ^ last) | (d ^ last)) === 0) continue;
      // Each column is stored, but counted only if it is a break. A branch would be mispredicted.
      breaks[end] = at;
      end = (end + +(a !== last)) | 0;
      breaks[end] = at + 1;
      end = (end + +(b !== a)) | 0;
      breaks[end] = at + 2;
      end = (end + +(c !== b)) | 0;
      breaks[end] = at + 3;
      end = (end + +(d !== c)) | 0;
      last = d;
    }
    row.to = end;
  }

  function readRow(grid: Grid, number: number): void {
    const { columns } = grid;
    cells.set(grid.cells.subarray(number * columns, (number + 1) * columns));
    if (number + 1 < kept.length) {
      row.from = kept[number];
      row.to = kept[number + 1];
      return;
    }
    findBreaks(columns);
    if (number + 1 === kept.length && row.to <= KEPT_BREAKS) kept.push(row.to);
  }

  /** Turns the row that was read into its differences from the row above. */
  function subtractAbove({ columns, cells: all }: Grid, number: number): void {
    for (let column = 0, above = (number - 1) * columns; column < columns; column++, above++) {
      cells[column] = subtractBytes(cells[column], all[above]);
    }
    findBreaks(columns);
  }

  // Each of these adds runs to the `count` in the window, and returns the new count. `offset` is that
  // of a row's first byte, its filter type.

  function add(count: number, value: number, offset: number): number {
    values[count] = value;
    starts[count] = offset;
    return count + 1;
  }

  const addZeroRow = (count: number, offset: number): number =>
    add(add(count, UP_FILTER, offset), 0, offset + 1);

  /** It returns -1 if the palette is full. */
  function addIndices(count: number, offset: number): number {
    let added = count;
    for (let i = row.from, { to } = row; i < to; i++, added = (added + 1) | 0) {
      const column = breaks[i];
      const index = palette.indexOf(cells[column]);
      if (index < 0) return -1;
      values[added] = index;
      starts[added] = offset + 1 + xs[column];
    }
    return added;
  }

  function addColors(count: number, offset: number, pixelBytes: number): number {
    let added = count;
    for (let i = row.from, { to } = row; i < to; i++, added = (added + 1) | 0) {
      const column = breaks[i];
      values[added] = cells[column];
      starts[added] = offset + 1 + Math.imul(xs[column], pixelBytes);
    }
    return added;
  }

  /** The first pixel gets the index 0, as the filter type has, so that empty rows make one long run. */
  function compressIndices(grid: Grid): Uint8Array | undefined {
    const { width, height, rows, ys } = grid;
    const stride = 1 + width;
    deflater.begin(1, stride);
    palette.reset(grid.cells[0]);
    let count = 0;
    for (let number = 0; number < rows; number++) {
      readRow(grid, number);
      // A first run of the index 0 is part of the filter type's run.
      if (cells[0] === grid.cells[0]) row.from++;
      const repeatsAsZeros = stride > SHORT_ROW && row.from < row.to;
      for (let y = ys[number], top = y, bottom = ys[number + 1]; y < bottom; y++) {
        const offset = y * stride;
        count = deflater.makeRoom(count, offset);
        if (y > top && repeatsAsZeros) {
          count = addZeroRow(count, offset);
          continue;
        }
        const extendsZeros =
          count > 0 &&
          values[count - 1] === 0 &&
          offset + stride - starts[count - 1] <= LONGEST_RUN;
        if (!extendsZeros) count = add(count, NO_FILTER, offset);
        count = addIndices(count, offset);
        if (count < 0) return undefined;
      }
    }
    return deflater.finish(count, height * stride);
  }

  function compressColors(grid: Grid, pixelBytes: 3 | 4): Uint8Array {
    const { width, height, rows, ys } = grid;
    const stride = 1 + width * pixelBytes;
    deflater.begin(pixelBytes, stride);
    let count = 0;
    for (let number = 0; number < rows; number++) {
      readRow(grid, number);
      // Few colours of a busy row come again, but their differences from the row above are small.
      const isBusy = number > 0 && row.to - row.from > BUSY_FRACTION * width;
      if (isBusy) subtractAbove(grid, number);
      const repeatsAsZeros = stride > SHORT_ROW || isBusy;
      for (let y = ys[number], top = y, bottom = ys[number + 1]; y < bottom; y++) {
        const offset = y * stride;
        count = deflater.makeRoom(count, offset);
        if (y > top && repeatsAsZeros) count = addZeroRow(count, offset);
        else {
          count = add(count, isBusy ? UP_FILTER : NO_FILTER, offset);
          count = addColors(count, offset, pixelBytes);
        }
      }
    }
    return deflater.finish(count, height * stride);
  }

  function begin(grid: Grid): void {
    xs.set(grid.xs.subarray(0, grid.columns));
    kept = [0];
  }

  return { begin, compressIndices, compressColors };
}
