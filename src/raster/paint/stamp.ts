import { over } from '../../color/packed';
import type { Stamp } from './operations';
import { blendSpan, type Surface } from './surface';

export function paintStamp({ across, down, columns, cells }: Surface, stamp: Stamp): void {
  const { x, y, mask, color } = stamp;
  // Every pixel of a mask is a cell of its own, so one offset takes the mask's places to the grid's.
  const left = Math.max(x + mask.x, across.from);
  const top = Math.max(y + mask.y, down.from);
  const origin = (down.stripAt(top) - (top - y)) * columns + across.stripAt(left) - (left - x);
  const firstColumn = left - x;
  const endColumn = across.to - x;
  const firstRow = top - y;
  const endRow = down.to - y;
  const { solid, edge } = mask;
  const opacity = color >>> 24;
  for (let i = 0; i < solid.length; i += 3) {
    const row = solid[i];
    if (row < firstRow || row >= endRow) continue;
    const start = origin + row * columns;
    const from = start + Math.max(solid[i + 1], firstColumn);
    blendSpan(cells, from, start + Math.min(solid[i + 2], endColumn), color, opacity);
  }
  for (let i = 0; i < edge.length; i += 3) {
    const row = edge[i];
    const column = edge[i + 1];
    if (row < firstRow || row >= endRow || column < firstColumn || column >= endColumn) continue;
    const alpha = opacity === 255 ? edge[i + 2] : ((edge[i + 2] * opacity + 127) / 255) | 0;
    const at = origin + row * columns + column;
    cells[at] = over(cells[at], color, alpha);
  }
}
