import type { Box } from '../geometry/plane';

/**
 * A picture with its repeats left out: neighbouring rows of pixels that must be equal are held
 * once, and so are neighbouring columns. Whoever makes a Grid says how long its buffers stay valid.
 */
export interface Grid {
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  readonly rows: number;
  /** The pixel at which each column starts, and then `width`. */
  readonly xs: Int32Array;
  /** The pixel at which each row starts, and then `height`. */
  readonly ys: Int32Array;
  /** Packed colours, `columns` to a row. */
  readonly cells: Int32Array;
  /** True if it was painted on an opaque background, which spares a look at every cell. */
  readonly hasBackground?: boolean;
}

/** Writes the pixels of one of a grid's rows into `target`, from `start`. */
export function expandRow(grid: Grid, row: number, target: Int32Array, start: number): void {
  const { width, columns, xs, cells } = grid;
  if (columns === width) return target.set(cells.subarray(row * width, (row + 1) * width), start);
  for (let column = 0, at = start; column < columns; column++) {
    const color = cells[row * columns + column];
    for (const end = start + xs[column + 1]; at < end; at++) target[at] = color;
  }
}

/** Writes every pixel of a grid into `target`, which is `stride` pixels wide, from `x`, `y`. */
export function expand(grid: Grid, target: Int32Array, stride: number, x: number, y: number): void {
  const { width, rows, ys } = grid;
  for (let row = 0; row < rows; row++) {
    const start = (y + ys[row]) * stride + x;
    expandRow(grid, row, target, start);
    for (let repeat = ys[row + 1] - ys[row] - 1; repeat > 0; repeat--) {
      target.copyWithin(start + repeat * stride, start, start + width);
    }
  }
}

export function isOpaque({ columns, rows, cells, hasBackground }: Grid): boolean {
  if (hasBackground) return true;
  let shared = -1;
  for (let at = 0, end = columns * rows; at < end; at++) shared &= cells[at];
  return shared >>> 24 === 255;
}

const counting = (count: number): Int32Array => new Int32Array(count + 1).map((_, i) => i);

/** Plain pixels as a grid with nothing left out. It shares `cells`. */
export const gridOf = (cells: Int32Array, { w, h }: Box): Grid => ({
  width: w,
  height: h,
  columns: w,
  rows: h,
  xs: counting(w),
  ys: counting(h),
  cells,
});
