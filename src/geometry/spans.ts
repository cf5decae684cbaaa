import type { Contour } from './contours';
import type { Point } from './plane';

/** A part of one row that a shape covers. */
export interface Span {
  readonly row: number;
  readonly from: number;
  readonly to: number;
}

/** Of `count` cells of side `step`, the first whose centre is at or after `place`. */
export const cellAfter = (place: number, step: number, count: number): number =>
  Math.max(0, Math.min(count, Math.ceil(place / step - 0.5)));

/** How many spans `spansOf` gives at most. */
export function maxSpans(points: readonly Point[], step: number, rows: number): number {
  const rowsAt = points.map(({ y }) => cellAfter(y, step, rows));
  return rowsAt.reduce((sum, row, i) => sum + Math.abs(row - (rowsAt.at(i - 1) as number)), 0) / 2;
}

/** What contours cover along the middle of rows that are `step` high. */
export function spansOf(
  contours: readonly Contour[],
  step: number,
  rows: number,
  evenOdd = false,
): Span[] {
  const crossings: { row: number; x: number; winding: number }[] = [];
  for (const points of contours) {
    points.forEach((b, i) => {
      const a = points.at(i - 1) as Point;
      const end = cellAfter(Math.max(a.y, b.y), step, rows);
      for (let row = cellAfter(Math.min(a.y, b.y), step, rows); row < end; row++) {
        const x = a.x + (((row + 0.5) * step - a.y) / (b.y - a.y)) * (b.x - a.x);
        crossings.push({ row, x, winding: Math.sign(b.y - a.y) });
      }
    });
  }
  crossings.sort((p, q) => p.row - q.row || p.x - q.x);

  const spans: Span[] = [];
  let [depth, from] = [0, 0];
  for (const { row, x, winding } of crossings) {
    if (depth === 0) from = x;
    depth = evenOdd ? 1 - depth : depth + winding;
    if (depth === 0 && x > from) spans.push({ row, from, to: x });
  }
  return spans;
}
