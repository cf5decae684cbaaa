// Cutting shapes to a box by geometry, for a Scene has no clip of its own.
import { arc } from './arc';
import { boundsOf, contains, hasSize, intersection, overlaps } from './bounds';
import { pixels, polygon, rect, text } from './builders';
import type { Box, Circle, Image, Pixels, Point, Shape, Text } from './shapes';
import { ADVANCE, columnsOf, lineBox } from './text';

/** The part of an outline on one side of a line. It keeps the winding of every point there. */
function cut(points: readonly Point[], axis: 'x' | 'y', edge: number, side: 1 | -1): Point[] {
  const kept: Point[] = [];
  const inside = (point: Point): boolean => (point[axis] - edge) * side >= 0;
  points.forEach((to, i) => {
    const from = points.at(i - 1) as Point;
    if (inside(from) !== inside(to)) {
      // Measured from the nearer end, and in halves, so that far ends neither blur nor overflow.
      const [a, b] =
        Math.abs(from[axis] - edge) < Math.abs(to[axis] - edge) ? [from, to] : [to, from];
      const t = (edge / 2 - a[axis] / 2) / (b[axis] / 2 - a[axis] / 2);
      const along = (other: 'x' | 'y'): number =>
        a[other] + (b[other] / 2 - a[other] / 2) * (2 * t);
      kept.push(axis === 'x' ? { x: edge, y: along('y') } : { x: along('x'), y: edge });
    }
    if (inside(to)) kept.push(to);
  });
  return kept;
}

const cutToBox = (points: readonly Point[], { x, y, w, h }: Box): Point[] =>
  cut(cut(cut(cut(points, 'x', x, 1), 'x', x + w, -1), 'y', y, 1), 'y', y + h, -1);

/** An outline that matches a circle within a box. Only the arc that faces the box is traced. */
function outlineNear(circle: Circle, box: Box): Point[] {
  const [dx, dy] = [box.x + box.w / 2 - circle.x, box.y + box.h / 2 - circle.y];
  const [distance, reach] = [Math.hypot(dx, dy), Math.hypot(box.w, box.h)];
  const r = Math.min(circle.r, distance + reach);
  const facing = Math.atan2(dy, dx);
  const spread = distance > reach ? Math.asin(reach / distance) : Math.PI;
  const rim = arc(circle, r, facing - spread, facing + spread, Math.min(r, reach) / 100_000);
  return spread < Math.PI ? [{ x: circle.x, y: circle.y }, ...rim] : rim;
}

function crop({ width, data }: Image, { x, y, w, h }: Box): Image {
  const part = new Uint8ClampedArray(w * h * 4);
  for (let i = 0; i < part.length; i++) {
    part[i] = data[((y + Math.floor(i / (w * 4))) * width + x) * 4 + (i % (w * 4))];
  }
  return { width: w, height: h, data: part };
}

/** Along one axis, the image's pixels that show: a cut one, the whole ones, a cut one. */
function strips(at: number, length: number, count: number, from: number, to: number) {
  const step = length / count;
  const indexAt = (place: number): number => Math.max(0, Math.min(count, (place - at) / step));
  const [first, last] = [indexAt(from), indexAt(to)];
  const inner = [Math.ceil(first), Math.floor(last)].filter((i) => i > first && i < last);
  const stops = [first, ...new Set(inner), last];
  const places = [from, ...stops.slice(1, -1).map((i) => at + i * step), to];
  return stops.slice(1).map((stop, i) => {
    const index = Math.min(count - 1, Math.floor(stops[i]));
    const pixelCount = Math.max(1, Math.ceil(stop) - index);
    return { at: places[i], length: places[i + 1] - places[i], index, pixelCount };
  });
}

function clipPixels(shape: Pixels, { x, y, w, h }: Box): Pixels[] {
  const columns = strips(shape.x, shape.w, shape.image.width, x, x + w);
  return strips(shape.y, shape.h, shape.image.height, y, y + h).flatMap((row) =>
    columns.map((column) => {
      const part = { x: column.index, y: row.index, w: column.pixelCount, h: row.pixelCount };
      return pixels(column.at, row.at, column.length, row.length, crop(shape.image, part));
    }),
  );
}

/** A glyph cannot be cut, so a character stays if its middle is in the box. */
function clipText(shape: Text, box: Box): Text[] {
  const middle = shape.y - shape.size / 3;
  if (middle < box.y || middle > box.y + box.h) return [];
  const [left, step, columns] = [lineBox(shape).x, ADVANCE * shape.size, columnsOf(shape.text)];
  const first = Math.max(0, Math.round((box.x - left) / step));
  const kept = columns.slice(first, Math.max(0, Math.round((box.x + box.w - left) / step)));
  if (kept.length === columns.length) return [shape];
  return [text(left + first * step, shape.y, kept.join(''), shape.color, shape.size)];
}

function parts(shape: Shape, box: Box): Shape[] {
  const bounds = boundsOf(shape);
  if (!overlaps(bounds, box)) return [];
  if (contains(box, bounds)) return [shape];
  const shared = intersection(bounds, box);
  switch (shape.tag) {
    case 'Rect':
      return [rect(shared.x, shared.y, shared.w, shared.h, shape.color)];
    case 'Text':
      return clipText(shape, box);
    case 'Circle':
      return [polygon(cutToBox(outlineNear(shape, box), box), shape.color)];
    case 'Polygon':
      return [polygon(cutToBox(shape.points, box), shape.color)];
    case 'Pixels':
      return clipPixels(shape, shared);
  }
}

/** The part of a normalised shape that lies in a box, as shapes. */
export const clip = (shape: Shape, box: Box): Shape[] =>
  hasSize(shape) ? parts(shape, box).filter(hasSize) : [];
