// Marks to a Grid.
import { over, packedAt, type Packed } from '../scene/color';
import { nearest } from '../scene/crop';
import type { Box } from '../scene/shapes';
import { Axis } from './axis';
import type { Grid } from './grid';
import { renderLayer, straight } from './layers';
import type { Bitmap, Fill, Layer, Mark, Stamp } from './marks';
import { scratch } from './scratch';

// The grid being painted.
const across = new Axis();
const down = new Axis();
const borrowCells = scratch(Int32Array);
const borrowSources = scratch(Int32Array);

/** Which of an image's `count` pixels, spread over a span, lies at the centre of `pixel`. */
const sourceOf = (pixel: number, from: number, length: number, count: number): number =>
  nearest(pixel + 0.5 - from, length, count);

function cutBetweenPixels(axis: Axis, from: number, length: number, count: number): void {
  const end = Math.min(axis.to, from + length);
  for (let pixel = Math.max(axis.from, Math.floor(from)), last = -1; pixel < end; pixel++) {
    const source = sourceOf(pixel, from, length, count);
    if (source !== last) axis.cut(pixel);
    last = source;
  }
}

const inWindow = (left: number, top: number, right: number, bottom: number): boolean =>
  left < across.to && right > across.from && top < down.to && bottom > down.from;

function cutEvery(x: number, y: number, w: number, h: number): boolean {
  if (!inWindow(x, y, x + w, y + h)) return false;
  across.cutEvery(x, x + w);
  down.cutEvery(y, y + h);
  return true;
}

/** Cuts the axes wherever a mark may change a colour. False if the mark misses the window. */
function cutFor(mark: Mark): boolean {
  if (mark.kind === 'stamp') {
    const { x, y, w, h } = mark.mask;
    return cutEvery(mark.x + x, mark.y + y, w, h);
  }
  if (mark.kind === 'layer') return cutEvery(mark.box.x, mark.box.y, mark.box.w, mark.box.h);
  if (!inWindow(mark.left, mark.top, mark.right, mark.bottom)) return false;
  across.cutSpan(mark.left, mark.right);
  down.cutSpan(mark.top, mark.bottom);
  if (mark.kind === 'bitmap') {
    const { x, y, w, h, image } = mark.shape;
    cutBetweenPixels(across, x, w, image.width);
    cutBetweenPixels(down, y, h, image.height);
  }
  return true;
}

function wash(cells: Int32Array, from: number, to: number, color: Packed, alpha: number): void {
  if (alpha === 255) {
    if (to - from > 32) cells.fill(color, from, to);
    else for (let at = from; at < to; at++) cells[at] = color;
    return;
  }
  for (let at = from; at < to;) {
    const below = cells[at];
    const mixed = over(below, color, alpha);
    do cells[at++] = mixed;
    while (at < to && cells[at] === below);
  }
}

function fill({ left, top, right, bottom, color }: Fill, cells: Int32Array, columns: number): void {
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
    wash(cells, start + first + 1, start + last, color, (alpha + 0.5) | 0);
    cells[start + last] = over(cells[start + last], color, (alpha * lastShare + 0.5) | 0);
  }
}

function stamp({ x, y, mask, color }: Stamp, cells: Int32Array, columns: number): void {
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
    wash(cells, from, start + Math.min(solid[i + 2], endColumn), color, opacity);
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

function bitmap(mark: Bitmap, cells: Int32Array, columns: number): void {
  const { left, top, right, bottom } = mark;
  const { x, y, w, h, image } = mark.shape;
  const first = across.stripAt(Math.floor(left));
  const count = across.stripAt(Math.ceil(right)) - first;
  const firstShare = across.coverage(first, left, right);
  const lastShare = across.coverage(first + count - 1, left, right);
  const sources = borrowSources(count);
  for (let i = 0; i < count; i++)
    sources[i] = sourceOf(across.pixelOf(first + i), x, w, image.width);

  const end = down.stripAt(Math.ceil(bottom));
  for (let row = down.stripAt(Math.floor(top)); row < end; row++) {
    const rowShare = down.coverage(row, top, bottom);
    const from = sourceOf(down.pixelOf(row), y, h, image.height) * image.width;
    for (let i = 0, at = row * columns + first; i < count; i++, at++) {
      const color = packedAt(image.data, from + sources[i]);
      const share = rowShare * (i === 0 ? firstShare : i === count - 1 ? lastShare : 1);
      cells[at] = over(cells[at], color, ((color >>> 24) * share + 0.5) | 0);
    }
  }
}

function layRow(colors: Int32Array, cells: Int32Array, start: number): void {
  for (let i = 0; i < colors.length; i++) {
    const alpha = colors[i] >>> 24;
    cells[start + i] =
      alpha === 255 ? colors[i] : over(cells[start + i], straight(colors[i]), alpha);
  }
}

function layer(mark: Layer, cells: Int32Array, columns: number): void {
  const { x, y, w, h } = mark.box;
  const colors = renderLayer(mark);
  const first = across.stripAt(x);
  const count = across.stripAt(x + w) - first;
  for (let row = down.stripAt(y), end = down.stripAt(y + h); row < end; row++) {
    const from = (down.pixelOf(row) - y) * w + across.pixelOf(first) - x;
    layRow(colors.subarray(from, from + count), cells, row * columns + first);
  }
}

/** Whether a mark is an opaque background, which the grid can start as. */
const coversWindow = (mark: Mark | undefined): boolean =>
  mark?.kind === 'fill' &&
  mark.color >>> 24 === 255 &&
  mark.left <= across.from &&
  mark.right >= across.to &&
  mark.top <= down.from &&
  mark.bottom >= down.to;

/** Paints the whole pixels of `window`. The grid is valid until the next call. */
export function paint(marks: readonly Mark[], window: Box): Grid {
  across.open(window.x, window.w);
  down.open(window.y, window.h);
  const visible = marks.filter(cutFor);
  const columns = across.close();
  const rows = down.close();
  const ground = coversWindow(visible.at(0)) ? (visible.shift() as Fill).color : 0;
  const cells = borrowCells(columns * rows).fill(ground, 0, columns * rows);
  for (const mark of visible) {
    if (mark.kind === 'fill') fill(mark, cells, columns);
    else if (mark.kind === 'stamp') stamp(mark, cells, columns);
    else if (mark.kind === 'bitmap') bitmap(mark, cells, columns);
    else layer(mark, cells, columns);
  }
  const { w: width, h: height } = window;
  return { width, height, columns, rows, xs: across.starts, ys: down.starts, cells };
}
