import { over, overOpaque, pack, type Packed } from '../../color/packed';
import type { Box } from '../../geometry/plane';
import type { Rect } from '../../scene/nodes';
import type { Coverage } from '../masks/mask';
import type { Axis } from './axis';
import { snapEdge, type Fill, type Stamp } from './operations';

/** A Grid while it is painted. Its cells are packed colours, `columns` to a row. */
export interface Surface {
  readonly across: Axis;
  readonly down: Axis;
  readonly columns: number;
  readonly cells: Int32Array;
}

/** Paints a colour over the cells numbered `from` up to `to`. `alpha` replaces its own. */
export function blendSpan(
  cells: Int32Array,
  from: number,
  to: number,
  color: Packed,
  alpha: number,
): void {
  if (alpha === 255) {
    // A call to `fill` costs as much as a few dozen stores.
    if (to - from > 32) cells.fill(color, from, to);
    else for (let at = from; at < to; at++) cells[at] = color;
    return;
  }
  const redAndBlue = Math.imul(color & 0xff00ff, alpha);
  const green = ((color >> 8) & 255) * alpha;
  // Over flat colour, a cell is mostly the same as the one before.
  let last = ~cells[from];
  let result = 0;
  for (let at = from; at < to; at++) {
    const below = cells[at];
    if (below !== last) {
      last = below;
      result =
        below >> 24 === -1
          ? overOpaque(below, redAndBlue, green, 255 - alpha)
          : over(below, color, alpha);
    }
    cells[at] = result;
  }
}

const edgeWithin = (place: number, from: number, length: number): number =>
  place <= from ? from : place >= from + length ? from + length : snapEdge(place);

/** The operation for a Rect, if any of it lies within the whole pixels of `clip`. */
export function fillOf({ x, y, w, h, color }: Rect, clip: Box): Fill | undefined {
  const left = edgeWithin(x, clip.x, clip.w);
  const right = edgeWithin(x + w, clip.x, clip.w);
  const top = edgeWithin(y, clip.y, clip.h);
  const bottom = edgeWithin(y + h, clip.y, clip.h);
  if (right <= left || bottom <= top) return undefined;
  return { kind: 'fill', left, top, right, bottom, color: pack(color) };
}

/** A pixel on an edge gets the exact fraction of its area that the fill covers. */
export function paintFill({ across, down, columns, cells }: Surface, fill: Fill): void {
  const { left, top, right, bottom, color } = fill;
  const first = across.stripAt(left);
  const last = across.stripAt(Math.ceil(right)) - 1;
  const firstCoverage = across.coverage(first, left, right);
  const lastCoverage = across.coverage(last, left, right);
  const firstRow = down.stripAt(top);
  const lastRow = down.stripAt(Math.ceil(bottom)) - 1;
  // The columns that it covers from side to side.
  const from = firstCoverage < 1 ? first + 1 : first;
  const to = lastCoverage < 1 ? last : last + 1;
  for (let row = firstRow; row <= lastRow; row++) {
    const coverage = row > firstRow && row < lastRow ? 1 : down.coverage(row, top, bottom);
    const alpha = (color >>> 24) * coverage;
    const start = row * columns;
    if (from > first) {
      cells[start + first] = over(cells[start + first], color, (alpha * firstCoverage + 0.5) | 0);
    }
    if (from < to) blendSpan(cells, start + from, start + to, color, (alpha + 0.5) | 0);
    if (to === last && last > first) {
      cells[start + last] = over(cells[start + last], color, (alpha * lastCoverage + 0.5) | 0);
    }
  }
}

/** Paints a mask that lies wholly on the surface. The cell `origin` is at the corner of its box. */
function paintWhole(
  cells: Int32Array,
  origin: number,
  columns: number,
  mask: Coverage,
  color: Packed,
): void {
  const { triples, solidEnd } = mask;
  const opacity = color >>> 24;
  for (let i = 0; i < solidEnd; i = (i + 3) | 0) {
    const start = (origin + Math.imul(triples[i], columns)) | 0;
    blendSpan(cells, (start + triples[i + 1]) | 0, (start + triples[i + 2]) | 0, color, opacity);
  }
  const redAndBlue = color & 0xff00ff;
  const green = (color >> 8) & 255;
  for (let i = solidEnd | 0, end = triples.length | 0; i < end; i = (i + 3) | 0) {
    const at = (origin + Math.imul(triples[i], columns) + triples[(i + 1) | 0]) | 0;
    const coverage = triples[(i + 2) | 0];
    const alpha = opacity === 255 ? coverage : ((coverage * opacity + 127) / 255) | 0;
    const below = cells[at];
    cells[at] =
      below >> 24 === -1
        ? overOpaque(below, Math.imul(redAndBlue, alpha), Math.imul(green, alpha), 255 - alpha)
        : over(below, color, alpha);
  }
}

export function paintStamp({ across, down, columns, cells }: Surface, stamp: Stamp): void {
  const { x, y, color } = stamp;
  const mask = stamp.mask.coverage;
  // Every pixel of a mask is a cell of its own, so one offset takes the mask's places to the grid's.
  const left = Math.max(x + mask.x, across.from);
  const top = Math.max(y + mask.y, down.from);
  const origin = (down.stripAt(top) - (top - y)) * columns + across.stripAt(left) - (left - x);
  const firstColumn = left - x;
  const endColumn = across.to - x;
  const firstRow = top - y;
  const endRow = down.to - y;
  const { triples, solidEnd } = mask;
  const opacity = color >>> 24;
  if (
    firstColumn === mask.x &&
    firstRow === mask.y &&
    endColumn >= mask.x + mask.w &&
    endRow >= mask.y + mask.h
  ) {
    return paintWhole(cells, origin, columns, mask, color);
  }
  for (let i = 0; i < solidEnd; i += 3) {
    const row = triples[i];
    if (row < firstRow || row >= endRow) continue;
    const start = origin + row * columns;
    const from = start + Math.max(triples[i + 1], firstColumn);
    blendSpan(cells, from, start + Math.min(triples[i + 2], endColumn), color, opacity);
  }
  for (let i = solidEnd; i < triples.length; i += 3) {
    const row = triples[i];
    const column = triples[i + 1];
    if (row < firstRow || row >= endRow || column < firstColumn || column >= endColumn) continue;
    const alpha = opacity === 255 ? triples[i + 2] : ((triples[i + 2] * opacity + 127) / 255) | 0;
    const at = origin + row * columns + column;
    cells[at] = over(cells[at], color, alpha);
  }
}
