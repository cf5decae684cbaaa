// The exact area of each pixel that contours cover. Each edge adds the area to its right, with the sign
// of its direction. That is wrong in a pixel where two parts overlap, so overlaps are removed first.
import type { Contour } from './contours';
import { withoutOverlaps } from './overlay';

/** Is told that the pixels `from` up to `to` of a row are covered by `coverage`, from 1 to 255. */
export type SpanVisitor = (row: number, from: number, to: number, coverage: number) => void;

/** An edge that runs down from `x`, `top` to the height `bottom`. */
interface Edge {
  x: number;
  top: number;
  readonly bottom: number;
  readonly slope: number;
  readonly direction: number;
  /** The next edge that starts in, or passes through, the same row. */
  next: Edge | undefined;
}

// These hold one row at a time, and are all 0 between rows.
/** For each pixel, how much more of it is covered than of the one to its left. */
let deltas = /* @__PURE__ */ new Float64Array(0);
/** A bit for each pixel whose delta was written, so that the gaps between edges are skipped. */
let touched = /* @__PURE__ */ new Int32Array(0);

function addToPixel(x: number, rise: number, middle: number): void {
  deltas[x] += rise * (1 - middle);
  deltas[x + 1] += rise * middle;
  touched[x >> 5] |= 1 << x;
  touched[(x + 1) >> 5] |= 1 << (x + 1);
}

/** Adds the part of an edge that lies within one row, where it spans `left` to `right`. */
function addEdge(left: number, right: number, rise: number, width: number): void {
  if (right <= 0) return addToPixel(0, rise, 0);
  if (left >= width) return;
  const first = left > 0 ? left | 0 : 0;
  if (left >= 0 && right <= first + 1) return addToPixel(first, rise, (left + right) / 2 - first);
  const risePerPixel = rise / (right - left);
  if (left < 0) addToPixel(0, -left * risePerPixel, 0);
  for (let x = first; x < width && x < right; x++) {
    const from = left > x ? left : x;
    const to = right < x + 1 ? right : x + 1;
    addToPixel(x, (to - from) * risePerPixel, (from + to) / 2 - x);
  }
}

/** Sums a row's deltas from left to right, and clears them. */
function sweep(
  row: number,
  width: number,
  evenOdd: boolean,
  levels: number,
  visit: SpanVisitor,
): void {
  const step = 255 / levels;
  let sum = 0;
  let from = 0;
  let coverage = 0;
  for (let word = 0; word <= width >> 5; word++) {
    for (let bits = touched[word]; bits !== 0; bits &= bits - 1) {
      const x = 32 * word + 31 - Math.clz32(bits & -bits);
      sum += deltas[x];
      deltas[x] = 0;
      const winding = evenOdd ? 1 - Math.abs((Math.abs(sum) % 2) - 1) : Math.abs(sum);
      const next = winding >= 1 ? 255 : (((winding * levels + 0.5) | 0) * step + 0.5) | 0;
      if (next === coverage) continue;
      if (coverage > 0) visit(row, from, x, coverage);
      from = x;
      coverage = next;
    }
    touched[word] = 0;
  }
  if (coverage > 0 && from < width) visit(row, from, width, coverage);
}

/** For each row, the first of the edges that start in it. */
function edgesByRow(contours: readonly Contour[], height: number): (Edge | undefined)[] {
  const rows = new Array<Edge | undefined>(height + 1).fill(undefined);
  for (const points of contours) {
    for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
      const b = points[i];
      const top = Math.max(0, Math.min(a.y, b.y));
      const bottom = Math.min(height, Math.max(a.y, b.y));
      if (!(top < bottom)) continue;
      const slope = (b.x - a.x) / (b.y - a.y);
      const x = a.x + (top - a.y) * slope;
      rows[top | 0] = { x, top, bottom, slope, direction: b.y > a.y ? 1 : -1, next: rows[top | 0] };
    }
  }
  return rows;
}

/**
 * Visits what contours cover of a grid of pixels, row by row and from left to right. Coverage is
 * rounded to so many `levels` above 0.
 */
export function eachSpan(
  contours: readonly Contour[],
  width: number,
  height: number,
  evenOdd: boolean,
  visit: SpanVisitor,
  levels = 255,
): void {
  if (deltas.length <= width) {
    deltas = new Float64Array(2 * width + 1);
    touched = new Int32Array((width >> 4) + 1);
  }
  const rows = edgesByRow(withoutOverlaps(contours, height, evenOdd), height);
  for (let row = 0; row < height; row++) {
    let edge = rows[row];
    if (!edge) continue;
    while (edge) {
      const { x, top, bottom, next }: Edge = edge;
      const rise = (bottom < row + 1 ? bottom : row + 1) - top;
      const end = x + rise * edge.slope;
      addEdge(x < end ? x : end, x < end ? end : x, rise * edge.direction, width);
      if (bottom > row + 1) {
        edge.x = end;
        edge.top = row + 1;
        edge.next = rows[row + 1];
        rows[row + 1] = edge;
      }
      edge = next;
    }
    sweep(row, width, evenOdd, levels, visit);
  }
}
