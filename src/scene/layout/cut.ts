// Cutting shapes to a box by geometry, because a Scene has no clip of its own.
import { arc } from '../../geometry/arc';
import { contains, intersection, overlaps } from '../../geometry/boxes';
import type { Box, Point } from '../../geometry/plane';
import { boundsOf, hasSize } from '../bounds';
import { polygon, rect, text } from '../build/shapes';
import { charactersOf } from '../characters';
import type { Circle, Shape, Text } from '../shapes';
import { advanceOf, lineBox } from '../text-metrics';
import { cutTo } from './cut-pixels';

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
      const t = (edge / 2 - a[axis] / 2) / (b[axis] / 2 - a[axis] / 2) || 0;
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

/** A glyph cannot be cut, so a character stays if its middle is in the box. */
function cutText(shape: Text, box: Box): Text[] {
  const middle = shape.y - shape.size / 3;
  if (middle < box.y || middle > box.y + box.h) return [];
  let pen = lineBox(shape).x;
  let start: number | undefined;
  let kept = '';
  for (const character of charactersOf(shape.text)) {
    const advance = advanceOf(character) * shape.size;
    if (pen + advance / 2 > box.x && pen + advance / 2 <= box.x + box.w) {
      start ??= pen;
      kept += character;
    }
    pen += advance;
  }
  if (kept === shape.text) return [shape];
  return start === undefined ? [] : [text(start, shape.y, kept, shape.color, shape.size)];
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
      return cutText(shape, box);
    case 'Circle':
      return [polygon(cutToBox(outlineNear(shape, box), box), shape.color)];
    case 'Polygon':
      return [polygon(cutToBox(shape.points, box), shape.color)];
    case 'Pixels':
      return [cutTo(shape, box).make()];
  }
}

/** The part of a normalised shape that lies in a box, as shapes. */
export const cutShape = (shape: Shape, box: Box): Shape[] =>
  hasSize(shape) ? parts(shape, box).filter(hasSize) : [];
