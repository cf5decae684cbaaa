// A Grid as the bytes that a PNG compresses: for each row of pixels, a filter type and then the row.
import { LONGEST_RUN, type Runs } from '../deflate/runs';
import type { Grid } from '../grid';
import type { Palette } from '../palette';
import { scratch } from '../scratch';
import type { PixelBytes } from './chunks';

const [NO_FILTER, UP_FILTER] = [0, 2];
/**
 * A row of up to this many bytes is repeated as it is, for one match copies it, or several such.
 * A longer one is repeated as its difference from the row above, which is all zeros.
 */
const SHORT_ROW = 400;
/** A row with more runs than this share of its pixels is busy, as in a photograph or a texture. */
const BUSY_SHARE = 0.35;
const HIGH_BITS = 0x80808080 | 0;

/** Subtracts each of four bytes from its own, with no borrow between them. */
const minus = (a: number, b: number): number =>
  ((a | HIGH_BITS) - (b & ~HIGH_BITS)) ^ ((a ^ ~b) & HIGH_BITS);

/** The first cell from `from` on that is not `color`, or else `end`. It reads four cells at a time. */
function endOfRun(cells: Int32Array, from: number, end: number, color: number): number {
  let at = from;
  for (; at + 4 <= end; at += 4) {
    const two = (cells[at] ^ color) | (cells[at + 1] ^ color);
    if ((two | (cells[at + 2] ^ color) | (cells[at + 3] ^ color)) !== 0) break;
  }
  while (at < end && cells[at] === color) at++;
  return at;
}

/** Makes the runs of one picture at a time. They are valid until it starts the next. */
export class RowWriter implements Runs {
  pixelBytes: PixelBytes = 1;
  count = 0;
  values = new Int32Array(0);
  starts = new Int32Array(0);
  /** The bytes in a row, with its filter type. */
  private stride = 0;
  /** Whether the last row had a new run at most of its cells. The next is likely to. */
  private crowded = false;
  private readonly borrowValues = scratch(Int32Array);
  private readonly borrowStarts = scratch(Int32Array);
  private readonly borrowDifferences = scratch(Int32Array);

  /**
   * Writes the pixels as indices of `palette`, which it fills. False if there are too many colours.
   * The first pixel gets the index 0, as the filter type has, so that empty rows make one long run.
   */
  writeIndexed(grid: Grid, palette: Palette): boolean {
    const { columns, rows, ys, cells } = grid;
    this.begin(grid, 1);
    palette.clear();
    palette.indexOf(cells[0]);
    for (let row = 0; row < rows; row++) {
      const start = row * columns;
      this.addNoFilter(ys[row]);
      const first = this.count;
      this.addCells(grid, row, cells, start, endOfRun(cells, start, start + columns, cells[0]));
      if (!palette.replaceAll(this.values, first, this.count)) return false;
      this.repeatRow(grid, row, first);
    }
    return true;
  }

  /** Writes the pixels as they are. False if `pixelBytes` is 3 and one of them is not opaque. */
  writeColors(grid: Grid, pixelBytes: 3 | 4): boolean {
    const { width, columns, rows, ys, cells } = grid;
    this.begin(grid, pixelBytes);
    for (let row = 0; row < rows; row++) {
      this.addNoFilter(ys[row]);
      const first = this.count;
      this.addCells(grid, row, cells, row * columns, row * columns);
      if (pixelBytes === 3 && !this.isOpaqueFrom(first)) return false;
      if (row > 0 && this.count - first > BUSY_SHARE * width) {
        // Few colours of such a row come again, but their differences from the row above are small.
        this.count = first;
        this.values[first - 1] = UP_FILTER;
        this.addCells(grid, row, this.differences(grid, row), 0, 0);
        this.addZeroRows(ys[row] + 1, ys[row + 1]);
      } else this.repeatRow(grid, row, first);
    }
    return true;
  }

  /** The runs of the picture that was written last. */
  finish({ height }: Grid): Runs {
    this.starts[this.count] = height * this.stride;
    return this;
  }

  private begin({ width, height, columns, rows }: Grid, pixelBytes: PixelBytes): void {
    this.pixelBytes = pixelBytes;
    this.stride = 1 + width * pixelBytes;
    const most = (columns + 1) * (this.stride <= SHORT_ROW ? height : rows) + 2 * height + 1;
    this.values = this.borrowValues(most);
    this.starts = this.borrowStarts(most);
    this.count = 0;
  }

  private add(value: number, start: number): void {
    this.values[this.count] = value;
    this.starts[this.count++] = start;
  }

  /** Starts the row of pixels `y`. A run of zero bytes just goes on. */
  private addNoFilter(y: number): void {
    const { values, starts, count, stride } = this;
    const afterZeros = this.pixelBytes === 1 && y > 0 && values[count - 1] === NO_FILTER;
    const goesOn = afterZeros && (y + 1) * stride - starts[count - 1] <= LONGEST_RUN;
    if (!goesOn) this.add(NO_FILTER, y * stride);
  }

  /** Adds the runs of a grid's row, which lies in `cells` at `start`, from the cell `from` on. */
  private addCells(grid: Grid, row: number, cells: Int32Array, start: number, from: number): void {
    const { values, starts, pixelBytes } = this;
    const { columns, xs } = grid;
    const offset = grid.ys[row] * this.stride + 1;
    const end = start + columns;
    let { count } = this;
    if (this.crowded && from < end) {
      // Where runs are short, a branch on each would be guessed wrong too often.
      for (let at = from, last = ~cells[from]; at < end; at++) {
        const color = cells[at];
        starts[count] = at;
        count += Number(color !== last);
        last = color;
      }
      for (let run = this.count; run < count; run++) {
        values[run] = cells[starts[run]];
        starts[run] = offset + xs[starts[run] - start] * pixelBytes;
      }
    } else {
      for (let at = from; at < end;) {
        const color = cells[at];
        values[count] = color;
        starts[count++] = offset + xs[at - start] * pixelBytes;
        if (++at < end && cells[at] === color) at = endOfRun(cells, at + 1, end, color);
      }
    }
    this.crowded = count - this.count > columns / 2;
    this.count = count;
  }

  private differences({ columns, cells }: Grid, row: number): Int32Array {
    const differences = this.borrowDifferences(columns);
    for (let column = 0, at = row * columns; column < columns; column++, at++) {
      differences[column] = minus(cells[at], cells[at - columns]);
    }
    return differences;
  }

  private isOpaqueFrom(first: number): boolean {
    const { values, count } = this;
    let shared = -1;
    for (let run = first; run < count; run++) shared &= values[run];
    return shared >>> 24 === 255;
  }

  /** Adds the other rows of pixels that a grid's row stands for. Its own runs start at `first`. */
  private repeatRow({ ys }: Grid, row: number, first: number): void {
    const { values, starts, count, stride } = this;
    if (stride > SHORT_ROW && count > first) return this.addZeroRows(ys[row] + 1, ys[row + 1]);
    for (let y = ys[row] + 1; y < ys[row + 1]; y++) {
      this.addNoFilter(y);
      const shift = (y - ys[row]) * stride;
      for (let run = first; run < count; run++) this.add(values[run], starts[run] + shift);
    }
  }

  private addZeroRows(from: number, to: number): void {
    for (let y = from; y < to; y++) {
      this.add(UP_FILTER, y * this.stride);
      this.add(0, y * this.stride + 1);
    }
  }
}
