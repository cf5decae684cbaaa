// Cutting shapes to a box by geometry, because a Scene has no clip of its own.
import { contains, cornersOf, grown, intersection, overlaps } from '../geometry/boxes';
import { arc } from '../geometry/curves';
import type { Box, Point } from '../geometry/plane';
import { contentOf, type Content } from '../image/content';
import { clipped, poseOf } from '../image/recipes';
import { shapeBounds, hasSize } from '../scene/bounds';
import { boxWithin, dataSize, pointWithin } from '../scene/builders/derived';
import { polygon, text } from '../scene/builders/shapes';
import { charactersOf } from '../scene/characters';
import { withHints } from '../scene/nodes';
import type { Circle, Pixels, Polygon, Rect, Shape, Text } from '../scene/nodes';
import { advanceOf, lineBox } from '../scene/text-metrics';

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

/** A glyph cannot be cut, so a character stays if its middle is inside. */
export function cutText(shape: Text, isInside: (point: Point) => boolean): Text[] {
  const { y, size, color } = shape;
  const runs: { x: number; kept: string }[] = [];
  let [pen, wasInside] = [lineBox(shape).x, false];
  for (const character of charactersOf(shape.text)) {
    const advance = advanceOf(character) * size;
    const inside = isInside({ x: pen + advance / 2, y: y - size / 3 });
    if (inside && wasInside) runs[runs.length - 1].kept += character;
    else if (inside) runs.push({ x: pen, kept: character });
    [pen, wasInside] = [pen + advance, inside];
  }
  if (runs.at(0)?.kept === shape.text) return [shape];
  return runs.map(({ x, kept }) => withHints(text(x, y, kept, color, size), shape));
}

/** The part in a box of a normalised shape that lies across the box's edge. It may have no size. */
export function cutFigure(shape: Rect | Circle | Polygon, box: Box): Shape {
  if (shape.tag === 'Rect') return { ...shape, ...intersection(shape, box) };
  const outline = shape.tag === 'Circle' ? outlineNear(shape, box) : shape.points;
  return withHints(polygon(cutToBox(outline, box), shape.color), shape);
}

/** The image of the part of a shape that lies within an outline, whose bounds are `box`. */
export const partWithin = (shape: Pixels, outline: readonly Point[], box: Box): Content =>
  clipped(
    contentOf(shape.image),
    boxWithin(box, shape),
    outline.map((point) => pointWithin(box, point)),
    dataSize(box, shape),
  );

/** The part of a shape in a box that it overlaps. Its image is a Content. */
function cutPixels(shape: Pixels, to: Box): Pixels {
  const box = intersection(shape, to);
  return { ...shape, ...box, image: partWithin(shape, cornersOf(box), box) };
}

/** In output pixels. Within this, 32-bit floats still place an image to an eighth of a pixel. */
const FURTHEST = 1 << 20;

/**
 * A shape that reaches far outside `window`, made safe to draw at `scale`. A bitmap stays whole if it
 * can, so that it is the same image however it scrolls.
 */
export function farPixels(shape: Pixels, window: Box, scale: number): Pixels {
  const { source } = poseOf(contentOf(shape.image), shape);
  const mayStay = contains(grown(window, Math.min(FURTHEST / scale, 1e300)), shape);
  return mayStay && !source.recipe ? shape : cutPixels(shape, grown(window, 2 / scale));
}

/** The part of a normalised shape that lies in a box, as shapes. A cut image is a Content. */
export function cutShape(shape: Shape, box: Box): Shape[] {
  const bounds = shapeBounds(shape);
  if (!hasSize(shape) || !overlaps(bounds, box)) return [];
  if (contains(box, bounds)) return [shape];
  if (shape.tag === 'Text') {
    const [right, bottom] = [box.x + box.w, box.y + box.h];
    return cutText(shape, ({ x, y }) => x > box.x && x <= right && y >= box.y && y <= bottom);
  }
  return [shape.tag === 'Pixels' ? cutPixels(shape, box) : cutFigure(shape, box)].filter(hasSize);
}
