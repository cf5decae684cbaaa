import { checked, limit } from '../check/expect';
import { MAX_PIECES } from '../check/limits';
import { clamp, type Point } from './plane';

/** A stretch of one row that a shape covers. */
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

/** Refuses to cut a scene into too many pieces. */
export const checkPieces = (pieces: number): void =>
  checked('LIMIT_EXCEEDED', () => limit(Math.round(pieces), 'scene', MAX_PIECES, 'pieces'));

/** What an outline covers, by the non-zero rule, along the middle of rows that are `step` high. */
export function spansOf(points: readonly Point[], step: number, rows: number): Span[] {
  const crossings: { row: number; x: number; winding: number }[] = [];
  points.forEach((b, i) => {
    const a = points.at(i - 1) as Point;
    const end = cellAfter(Math.max(a.y, b.y), step, rows);
    for (let row = cellAfter(Math.min(a.y, b.y), step, rows); row < end; row++) {
      const x = a.x + (((row + 0.5) * step - a.y) / (b.y - a.y)) * (b.x - a.x);
      crossings.push({ row, x, winding: Math.sign(b.y - a.y) });
    }
  });
  crossings.sort((p, q) => p.row - q.row || p.x - q.x);

  const spans: Span[] = [];
  let [depth, from] = [0, 0];
  for (const { row, x, winding } of crossings) {
    if (depth === 0) from = x;
    depth += winding;
    if (depth === 0 && x > from) spans.push({ row, from, to: x });
  }
  return spans;
}

/** Lines that are measured across each row of pixels. Along a line the measure is exact. */
const LINES = 4;

/**
 * Calls `visit` for each stretch of pixels in a grid that an outline does not cover whole, by the
 * non-zero rule. Pixels are numbered row by row, and `share` runs from 0 to 1.
 */
export function eachUncovered(
  outline: readonly Point[],
  width: number,
  height: number,
  visit: (from: number, to: number, share: number) => void,
): void {
  checkPieces(maxSpans(outline, 1 / LINES, height * LINES));
  const spans = spansOf(outline, 1 / LINES, height * LINES);
  /** For each pixel of a row, how much more of it is covered than of the one before. */
  const steps = new Float64Array(width + 2);
  const step = (place: number, amount: number): void => {
    const x = clamp(place, 0, width) || 0;
    const pixel = Math.floor(x);
    steps[pixel] += amount * (1 - (x - pixel));
    steps[pixel + 1] += amount * (x - pixel);
  };
  for (let y = 0, next = 0; y < height; y++) {
    steps.fill(0);
    for (; next < spans.length && spans[next].row < (y + 1) * LINES; next++) {
      step(spans[next].from, 1 / LINES);
      step(spans[next].to, -1 / LINES);
    }
    for (let x = 0, share = 0; x < width;) {
      const from = x;
      share += steps[x++];
      while (x < width && steps[x] === 0) x++;
      if (share < 0.999) visit(y * width + from, y * width + x, Math.max(0, share));
    }
  }
}
