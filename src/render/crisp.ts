// The option `crisp`: boxes, and lines that are horizontal or vertical, on whole pixels.
import { checked, within } from '../check/expect';
import { bridged } from '../geometry/contours';
import { isAxisAligned, transformPoint } from '../geometry/matrix';
import { outlineOf } from '../geometry/path/outline';
import { isCurve, type Segment, type Subpath } from '../geometry/path/subpath';
import type { Point } from '../geometry/plane';
import { stroked } from '../geometry/stroke/stroke';
import type { StrokeStyle } from '../geometry/stroke/style';
import { polygon } from '../scene/builders/shapes';
import { inBox, isBox, matrixOf, type BoxItem, type Leaf, type PlacedPath } from './drawable';

/** The margin absorbs the rounding of arithmetic, so that edges which should meet do. */
const nearestEdge = (place: number): number => Math.floor(place + 0.5 + 1e-6);

/** A thin box keeps the pixel that holds its middle. */
function crispBox(item: BoxItem): BoxItem {
  const { x, y, w, h } = item;
  const across = nearestEdge(x + w) - nearestEdge(x);
  const down = nearestEdge(y + h) - nearestEdge(y);
  const left = across > 0 ? nearestEdge(x) : Math.floor(x + w / 2);
  const top = down > 0 ? nearestEdge(y) : Math.floor(y + h / 2);
  return inBox(item, left, top, across || 1, down || 1);
}

const isHorizontalOrVertical = (it: Segment): boolean =>
  !isCurve(it) && (it.from.x === it.to.x || it.from.y === it.to.y);

/** A stroke of horizontal and vertical lines, all a whole number of pixels wide. */
function crispStroke(path: PlacedPath, style: StrokeStyle): Leaf {
  const matrix = matrixOf(path);
  const { subpaths } = outlineOf(path.d);
  const keepsWidth = Math.abs(matrix[0] + matrix[1]) === Math.abs(matrix[2] + matrix[3]);
  if (!isAxisAligned(matrix) || !keepsWidth) return path;
  if (!subpaths.every(({ segments }) => segments.every(isHorizontalOrVertical))) return path;

  const wholeLength = (length: number): number => Math.max(1, Math.round(length * path.scale));
  const width = wholeLength(style.width);
  const snapped = (point: Point): Point => {
    const { x, y } = transformPoint(matrix, point);
    return { x: nearestEdge(x - width / 2) + width / 2, y: nearestEdge(y - width / 2) + width / 2 };
  };
  const lines = subpaths.map(({ segments, closed }): Subpath => ({
    segments: segments.map((it) => ({ from: snapped(it.from), to: snapped(it.to) })),
    closed,
  }));
  const dash = style.dash.map((length) => (length > 0 ? wholeLength(length) : 0));
  const contours = checked('LIMIT_EXCEEDED', () =>
    within('stroke', () => stroked(lines, { ...style, width, dash }, 1 / 32)),
  );
  const points = bridged(contours);
  if (style.cap === 'round' || style.join !== 'miter') return polygon(points, path.color);
  // The ends of a line and of its dashes may still lie within pixels.
  return polygon(
    points.map(({ x, y }) => ({ x: Math.floor(x + 0.49), y: Math.floor(y + 0.49) })),
    path.color,
  );
}

export function crisp(item: Leaf): Leaf {
  if (isBox(item)) return crispBox(item);
  return item.tag === 'Path' && item.stroke ? crispStroke(item, item.stroke) : item;
}
