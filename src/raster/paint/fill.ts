import { over, pack } from '../../color/packed';
import type { Box } from '../../geometry/plane';
import type { Rect } from '../../scene/shapes';
import { edgesWithin, type Fill } from './operations';
import { blendSpan, type Surface } from './surface';

/** The operation for a Rect, if any of it lies within `clip`. */
export function fillOf(shape: Rect, clip: Box): Fill | undefined {
  const edges = edgesWithin(shape, clip);
  if (!edges) return undefined;
  const { left, top, right, bottom } = edges;
  return { kind: 'fill', left, top, right, bottom, color: pack(shape.color) };
}

/** A pixel on an edge gets the exact share of its area that the fill covers. */
export function paintFill({ across, down, columns, cells }: Surface, fill: Fill): void {
  const { left, top, right, bottom, color } = fill;
  const first = across.stripAt(Math.floor(left));
  const last = across.stripAt(Math.ceil(right)) - 1;
  const firstShare = across.coverage(first, left, right);
  const lastShare = across.coverage(last, left, right);
  const end = down.stripAt(Math.ceil(bottom));
  for (let row = down.stripAt(Math.floor(top)); row < end; row++) {
    const alpha = (color >>> 24) * down.coverage(row, top, bottom);
    const start = row * columns;
    cells[start + first] = over(cells[start + first], color, (alpha * firstShare + 0.5) | 0);
    if (last === first) continue;
    blendSpan(cells, start + first + 1, start + last, color, (alpha + 0.5) | 0);
    cells[start + last] = over(cells[start + last], color, (alpha * lastShare + 0.5) | 0);
  }
}
