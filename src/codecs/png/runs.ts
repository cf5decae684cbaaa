import { MAX_SIDE } from '../../check/limits';
import type { Grid } from '../grid';
import { scratch } from '../scratch';

/** A picture as runs of equal pixels. Its buffers are valid until the next is made. */
export interface Runs {
  readonly grid: Grid;
  readonly count: number;
  /** The number of each grid row's first run, and then `count`. */
  readonly firsts: Int32Array;
  /** What each run holds: a packed colour, or its index in a palette. */
  readonly values: Int32Array;
  /** The pixel after each run's last. A row's last run ends at the width. */
  readonly ends: Uint16Array;
}

const firsts = new Int32Array(MAX_SIDE + 1);
const borrowEnds = scratch(Uint16Array);

/** Writes a row's runs from the one numbered `first`, and returns the number after its last. */
function joinRow(
  cells: Int32Array,
  start: number,
  columns: number,
  xs: Int32Array,
  ends: Uint16Array,
  first: number,
): number {
  const end = start + columns;
  let run = first;
  for (let at = start; at < end; run++) {
    const value = cells[at++];
    while (at < end && cells[at] === value) at++;
    cells[run] = value;
    ends[run] = xs[at - start];
  }
  return run;
}

/** Joins equal neighbours in each row. The grid's cells are overwritten: they become the values. */
export function runsOf(grid: Grid): Runs {
  const { columns, rows, xs, cells } = grid;
  const ends = borrowEnds(columns * rows);
  let count = 0;
  for (let row = 0; row < rows; row++) {
    count = joinRow(cells, row * columns, columns, xs, ends, count);
    firsts[row + 1] = count;
  }
  return { grid, count, firsts, values: cells, ends };
}
