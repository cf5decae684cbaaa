import type { Grid } from './grid';
import { scratch } from './scratch';

/** A picture as runs of equal pixels. Its buffers are valid until the next is made. */
export interface Runs {
  readonly grid: Grid;
  /** How many runs there are, over all the rows of the grid. */
  readonly count: number;
  /** What each run holds: a packed colour, or its index in a palette. */
  readonly values: Int32Array;
  /** The pixel after each run's last. A row's last run ends at the width. */
  readonly ends: Uint16Array;
}

const borrowEnds = scratch(Uint16Array);

/** Writes a row's runs from the one numbered `first`, and returns the number of its last. */
function joinRow(
  cells: Int32Array,
  start: number,
  columns: number,
  xs: Int32Array,
  ends: Uint16Array,
  first: number,
): number {
  let run = first;
  let value = (cells[run] = cells[start]);
  for (let column = 1; column < columns; column++) {
    const next = cells[start + column];
    if (next === value) continue;
    ends[run++] = xs[column];
    cells[run] = value = next;
  }
  return run;
}

/** Joins equal neighbours in each row. The grid's cells are overwritten: they become the values. */
export function runsOf(grid: Grid): Runs {
  const { width, columns, rows, xs, cells } = grid;
  const ends = borrowEnds(columns * rows);
  let count = 0;
  for (let start = 0; start < rows * columns; start += columns) {
    count = joinRow(cells, start, columns, xs, ends, count);
    ends[count++] = width;
  }
  return { grid, count, values: cells, ends };
}
