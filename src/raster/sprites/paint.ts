import { over } from '../../color/packed';
import type { Box } from '../../geometry/plane';
import type { Surface } from '../paint/surface';
import type { Sprite } from './sprite';

/** From this many pixels on, one call to `set` is quicker than a loop. */
const LONG_ROW = 96;

function copyRow(
  colors: Int32Array,
  from: number,
  to: number,
  cells: Int32Array,
  shift: number,
): void {
  if (to - from >= LONG_ROW) return cells.set(colors.subarray(from, to), from + shift);
  // Four at a time is twice as quick. `| 0` spares the checks for overflow.
  let i = from | 0;
  let at = (from + shift) | 0;
  for (; i < to - 3; i = (i + 4) | 0, at = (at + 4) | 0) {
    cells[at] = colors[i];
    cells[(at + 1) | 0] = colors[(i + 1) | 0];
    cells[(at + 2) | 0] = colors[(i + 2) | 0];
    cells[(at + 3) | 0] = colors[(i + 3) | 0];
  }
  while (i < to) cells[at++] = colors[i++];
}

function blendRow(
  colors: Int32Array,
  from: number,
  to: number,
  cells: Int32Array,
  shift: number,
): void {
  for (let i = from; i < to; i++) {
    const color = colors[i];
    const alpha = color >>> 24;
    if (alpha === 255) cells[i + shift] = color;
    else if (alpha !== 0) cells[i + shift] = over(cells[i + shift], color, alpha);
  }
}

/** Blends the colours `from` up to `to`, made fainter, into the cells that lie `shift` further on. */
export function fadeRow(
  colors: Int32Array,
  from: number,
  to: number,
  cells: Int32Array,
  shift: number,
  opacity: number,
): void {
  for (let i = from; i < to; i++) {
    const alpha = ((colors[i] >>> 24) * opacity + 0.5) | 0;
    cells[i + shift] = over(cells[i + shift], colors[i], alpha);
  }
}

/** Paints the `part` of a sprite that lies at `box`. Each of its pixels must be a cell of the grid. */
export function paintSprite(
  surface: Surface,
  sprite: Sprite,
  box: Box,
  part: Box,
  opacity: number,
): void {
  const { across, down, columns, cells } = surface;
  const { width, colors, opaque, visible } = sprite;
  const x = Math.floor(box.x) | 0;
  const y = Math.floor(box.y) | 0;
  // The part to paint, in the sprite's own pixels.
  const left = (Math.max(Math.floor(part.x), across.from) - x) | 0;
  const right = (Math.min(Math.ceil(part.x + part.w), across.to) - x) | 0;
  const top = (Math.max(Math.floor(part.y), down.from) - y) | 0;
  const bottom = (Math.min(Math.ceil(part.y + part.h), down.to) - y) | 0;

  // What takes the number of a pixel in the sprite's current row to the number of its cell.
  let shift = (down.stripAt(y + top) * columns + across.stripAt(x + left) - top * width - left) | 0;
  for (let row = top; row < bottom; row++, shift = (shift + columns - width) | 0) {
    const start = Math.imul(row, width);
    if (opaque && opacity === 1) copyRow(colors, start + left, start + right, cells, shift);
    else {
      const from = Math.max(left, visible[2 * row]);
      const to = Math.min(right, visible[2 * row + 1]);
      if (opacity === 1) blendRow(colors, start + from, start + to, cells, shift);
      else fadeRow(colors, start + from, start + to, cells, shift, opacity);
    }
  }
}
