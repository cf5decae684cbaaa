import { checked, fail, isObject, list } from '../../check/expect';
import { checkCost } from '../../check/limits';
import { boxAround, contains, cornersOf, grown, overlaps, union } from '../../geometry/boxes';
import { bridged } from '../../geometry/contours';
import { arc, TURN } from '../../geometry/curves';
import { overlay, windingAt } from '../../geometry/overlay';
import type { Box, Point } from '../../geometry/plane';
import { imageOf } from '../../image/image';
import { hasSize, shapeBounds } from '../bounds';
import { cutShape, cutText, partWithin } from '../../render/cut';
import { withHints } from '../nodes';
import type { Circle, Pixels, Polygon, Rect, Scene, Shape } from '../nodes';
import { FIGURES, sceneArgument, shapeOf, type Figure } from './arguments';
import { withContents, withImages } from './derived';
import { polygon } from './shapes';

/** The edge of a normalised figure. A Circle's stays within a quarter of a pixel up to 4,000 px. */
export function outlineOf(figure: Figure): readonly Point[] {
  if (figure.tag === 'Polygon') return figure.points;
  if (figure.tag === 'Rect') return cornersOf(figure);
  return arc(figure, figure.r, 0, TURN, figure.r / 8000).slice(1);
}

/** The edge of the part of a figure in a box. */
function outlineInBox(figure: Figure, box: Box): readonly Point[] {
  const part = cutShape(figure, box).at(0) as Figure | undefined;
  return part ? outlineOf(part) : [];
}

const withMargin = (box: Box): Box => grown(box, Math.max(box.w, box.h) / 16);

/** Whether any edge of an outline passes through the inside of a box. */
function passesThrough(outline: readonly Point[], { x, y, w, h }: Box): boolean {
  for (let i = 0, a = outline[outline.length - 1]; i < outline.length; a = outline[i++]) {
    const b = outline[i];
    if (Math.max(a.x, b.x) <= x || Math.min(a.x, b.x) >= x + w) continue;
    if (Math.max(a.y, b.y) <= y || Math.min(a.y, b.y) >= y + h) continue;
    // The box's middle must be nearer to the edge's line than its furthest corner is to the middle.
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const away = Math.abs(dx * (y + h / 2 - a.y) - dy * (x + w / 2 - a.x));
    if (!(away >= (Math.abs(dx) * h + Math.abs(dy) * w) / 2)) return true;
  }
  return false;
}

/** The part of a shape in a figure, whose edge is `to`. */
function clipShape(shape: Shape, figure: Figure, to: Polygon, toBounds: Box): Shape[] {
  const bounds = shapeBounds(shape);
  if (!overlaps(bounds, toBounds)) return [];
  if (figure.tag === 'Rect') return cutShape(shape, figure);
  const isInside = (point: Point): boolean => windingAt(to.points, point) !== 0;
  if (contains(toBounds, bounds) && !passesThrough(to.points, bounds)) {
    return isInside({ x: bounds.x + bounds.w / 2, y: bounds.y + bounds.h / 2 }) ? [shape] : [];
  }
  if (shape.tag === 'Text') return cutText(shape, isInside);
  if (shape.tag === 'Pixels') {
    const outline = outlineInBox(figure, bounds);
    const box = boxAround(outline);
    return box.w > 0 && box.h > 0
      ? [{ ...shape, ...box, image: partWithin(shape, outline, box) }]
      : [];
  }
  const own = outlineInBox(shape, withMargin(toBounds));
  const edge = own.length > 0 ? outlineInBox(to, withMargin(boxAround(own))) : [];
  const shared = bridged(overlay(own, edge, (a, b) => a !== 0 && b !== 0));
  return shared.length > 0 ? [withHints(polygon(shared, shape.color), shape)] : [];
}

function clipScene(scene: Scene, figure: Figure, place: string): Scene {
  const shown = scene.filter(hasSize);
  if (shown.length === 0) return [];
  const around = shown.map(shapeBounds).reduce(union);
  const to = polygon(outlineInBox(figure, withMargin(around)), figure.color);
  if (!hasSize(to)) return [];
  const tests = shown.reduce((sum, it) => sum + (it.tag === 'Text' ? it.text.length : 1), 0);
  checkCost(4 * tests * to.points.length);
  const toBounds = boxAround(to.points);
  const parts = list(withContents(scene), place, (shape) =>
    hasSize(shape as Shape) ? clipShape(shape as Shape, figure, to, toBounds) : [],
  );
  return withImages(parts.flat());
}

/**
 * The part of a scene that lies inside `to`, whose colour is not used. A shape that crosses the edge
 * is cut, but a character of a Text stays or goes whole.
 *
 * @example
 * ```ts
 * const track = roundRect(20, 20, 200, 16, 8, 'gainsboro');
 * const bar = [track, ...clip([rect(20, 20, 200 * progress, 16, 'teal')], track)];
 * ```
 */
export function clip(scene: Scene, to: Rect | Circle | Polygon): Scene;
/**
 * The part of a Pixels shape that lies inside `to`, whose colour is not used.
 *
 * @example
 * ```ts
 * const avatar = clip(pixels(20, 20, 96, 96, photo), circle(68, 68, 48, 'black'));
 * ```
 */
export function clip(pixels: Pixels, to: Rect | Circle | Polygon): Pixels;
export function clip(given: Scene | Pixels, to: Rect | Circle | Polygon): Scene | Pixels {
  return checked('INVALID_SCENE', () => {
    if (Array.isArray(to)) fail('clip to', 'expected one Rect, Circle or Polygon, got an array');
    const figure = shapeOf(to, 'clip to', FIGURES);
    // An image that is given in place of Pixels gets its advice below.
    if (!isObject(given) || !(given.tag === 'Pixels' || 'width' in given)) {
      return clipScene(sceneArgument('clip', given), figure, 'clip scene');
    }
    const { x, y, w, h, image } = shapeOf(given, 'clip pixels', ['Pixels']);
    const shape = withHints({ tag: 'Pixels', x, y, w, h, image }, given as Pixels);
    const part = clipScene([shape], figure, 'clip pixels').at(0) as Pixels | undefined;
    return (
      part ?? { ...shape, w: 0, h: 0, image: imageOf(0, 0, new Uint8ClampedArray(0), undefined) }
    );
  });
}
