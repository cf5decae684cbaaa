// A Grid as the bytes that a PNG compresses: for each row of pixels, a filter type and then the row.
import { scratch } from '../bytes';
import { LONGEST_RUN, type Runs } from '../deflate/matcher';
import type { Grid } from '../grid';
import type { Palette } from '../palette';
import { minus } from '../photograph';
import type { PixelBytes } from './chunks';

/**
 * Adds the first cell of each run between `start` and `end` to the `count` in `breaks`, and returns
 * the new count. It takes four cells at a time. `| 0` spares the checks for overflow.
 */
function addBreaks(
  cells: Int32Array,
  start: number,
  end: number,
  breaks: Int32Array,
  count: number,
): number {
  let added = count | 0;
  let last = ~cells[start];
  let at = start | 0;
  for (const lastFour = (end - 4) | 0; at <= lastFour; at = (at + 4) | 0) {
    const a = cells[at];
    const b = cells[(at + 1) | 0];
    const c = cells[(at + 2) | 0];
    const d = cells[(at + 3) | 0];
    if (((a ^ last) | (b ^ last) | (c ^ last) | (d ^ last)) === 0) continue;
    // Each cell is written down, but counted only if it is a break. In artwork, the processor would
    // guess an `if` wrongly too often.
    breaks[added] = at;
    breaks[(added += Number(a !== last))] = at + 1;
    breaks[(added += Number(b !== a))] = at + 2;
    breaks[(added += Number(c !== b))] = at + 3;
    added += Number(d !== c);
    last = d;
  }
  for (; at < end; last = cells[at++]) if (cells[at] !== last) breaks[added++] = at;
  return added;
}

const [NO_FILTER, UP_FILTER] = [0, 2];
/**
 * A row of up to this many bytes is repeated as it is, for one match copies it, or several such.
 * A longer one is repeated as its difference from the row above, which is all zeros.
 */
const SHORT_ROW = 400;
/** A row with more runs than this share of its pixels is busy, as in a photograph. */
const BUSY_SHARE = 0.35;

/** Makes the runs of one picture at a time: `read` it, then write it in one of the two forms. */
export class RowWriter implements Runs {
  pixelBytes: PixelBytes = 1;
  stride = 0;
  count = 0;
  values = new Int32Array(0);
  starts = new Int32Array(0);
  /** The first cell of each run of the grid, and for each row where its own lie among these. */
  private breaks = new Int32Array(0);
  private firsts = new Int32Array(0);
  private readonly borrow = {
    values: scratch(Int32Array),
    starts: scratch(Int32Array),
    breaks: scratch(Int32Array),
    firsts: scratch(Int32Array),
    differences: scratch(Int32Array),
  };

  read({ columns, rows, cells }: Grid): void {
    // The room for one row more is for a row's differences.
    const breaks = (this.breaks = this.borrow.breaks(columns * (rows + 1) + 1));
    const firsts = (this.firsts = this.borrow.firsts(rows + 1));
    firsts[0] = 0;
    for (let row = 0; row < rows; row++) {
      firsts[row + 1] = addBreaks(cells, row * columns, (row + 1) * columns, breaks, firsts[row]);
    }
  }

  isOpaque({ rows, cells, hasGround }: Grid): boolean {
    if (hasGround) return true;
    const { breaks } = this;
    let shared = -1;
    for (let i = 0, count = this.firsts[rows]; i < count; i++) shared &= cells[breaks[i]];
    return shared >>> 24 === 255;
  }

  /**
   * Writes the pixels as indices of `palette`, which it fills. False if there are too many colours.
   * The first pixel gets the index 0, as the filter type has, so that empty rows make one long run.
   */
  writeIndexed(grid: Grid, palette: Palette): boolean {
    const { rows, ys, cells } = grid;
    this.begin(grid, 1);
    palette.clear();
    palette.indexOf(cells[0]);
    for (let row = 0; row < rows; row++) {
      this.addNoFilter(ys[row]);
      const first = this.count;
      if (!this.addIndices(grid, row, palette)) return false;
      this.repeatRow(grid, row, first);
    }
    return true;
  }

  writeColors(grid: Grid, pixelBytes: 3 | 4): void {
    const { width, columns, rows, ys, cells } = grid;
    this.begin(grid, pixelBytes);
    for (let row = 0; row < rows; row++) {
      const [from, to] = [this.firsts[row], this.firsts[row + 1]];
      if (row > 0 && to - from > BUSY_SHARE * width) this.addDifferences(grid, row);
      else {
        this.addNoFilter(ys[row]);
        const first = this.count;
        this.addRuns(grid, row, cells, row * columns, from, to);
        this.repeatRow(grid, row, first);
      }
    }
  }

  private begin({ width, height, columns, rows }: Grid, pixelBytes: PixelBytes): void {
    this.pixelBytes = pixelBytes;
    this.stride = 1 + width * pixelBytes;
    const most = (columns + 1) * (this.stride <= SHORT_ROW ? height : rows) + 2 * height + 1;
    this.values = this.borrow.values(most);
    this.starts = this.borrow.starts(most);
    this.count = 0;
  }

  /** The runs of the picture that was written last. They are valid until the next is. */
  finish({ height }: Grid): Runs {
    this.starts[this.count] = height * this.stride;
    return this;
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

  /** Adds the runs of a row as indices. False if the palette is full. */
  private addIndices({ columns, xs, ys, cells }: Grid, row: number, palette: Palette): boolean {
    const { values, starts, breaks, firsts } = this;
    const start = row * columns;
    const offset = ys[row] * this.stride + 1;
    let { count } = this;
    // A first run of the index 0 is part of the filter type's run.
    for (
      let i = firsts[row] + Number(cells[start] === cells[0]), end = firsts[row + 1];
      i < end;
      i++
    ) {
      const at = breaks[i];
      const index = palette.indexOf(cells[at]);
      if (index < 0) return false;
      values[count] = index;
      starts[count++] = offset + xs[at - start];
    }
    this.count = count;
    return true;
  }

  /** Adds the runs at the breaks numbered `from` up to `to`, of a row that lies in `cells` at `start`. */
  private addRuns(
    grid: Grid,
    row: number,
    cells: Int32Array,
    start: number,
    from: number,
    to: number,
  ): void {
    const { values, starts, breaks, pixelBytes } = this;
    const { xs } = grid;
    const offset = grid.ys[row] * this.stride + 1;
    for (let i = from, run = this.count; i < to; i++, run++) {
      const at = breaks[i];
      values[run] = cells[at];
      starts[run] = offset + xs[at - start] * pixelBytes;
    }
    this.count += to - from;
  }

  /** Few colours of a busy row come again, but their differences from the row above are small. */
  private addDifferences(grid: Grid, row: number): void {
    const { columns, rows, ys, cells } = grid;
    const differences = this.borrow.differences(columns);
    for (let column = 0, at = row * columns; column < columns; column++, at++) {
      differences[column] = minus(cells[at], cells[at - columns]);
    }
    const spare = this.firsts[rows];
    this.add(UP_FILTER, ys[row] * this.stride);
    this.addRuns(
      grid,
      row,
      differences,
      0,
      spare,
      addBreaks(differences, 0, columns, this.breaks, spare),
    );
    this.addZeroRows(ys[row] + 1, ys[row + 1]);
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
