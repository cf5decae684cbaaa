// A small scene could ask for hours of painting, so its cost is estimated before any is done. The unit
// is one painted pixel, which takes a nanosecond or a few.
import { checkCost, MAX_COST } from '../check/limits';
import { intersection } from '../geometry/boxes';
import type { Box, Point } from '../geometry/plane';
import { nearest } from '../image/image';
import type { Polygon, Scene, Shape, Text } from '../scene/shapes';
import { isPrintableAscii } from '../scene/text-metrics';
import { scalingCost } from './sprites/cost';

/** For each row of pixels that an edge crosses. */
const EDGE_ROW = 32;
/** So few are not worth counting by row. */
const FEW_EDGES = 32;
/** For each character that resvg may have to shape and outline. */
const CHARACTER = 5_000;

/** The most edges of an outline that are level with each other within a box. */
function maxAbreast(points: readonly Point[], { y, h }: Box): number {
  const bands = Math.min(points.length, Math.ceil(h));
  const bandOf = (place: number): number => nearest(place - y, h, bands);
  /** For each band, how many more edges are in it than in the one above. */
  const steps = new Int32Array(bands + 1);
  for (let i = 0, from = points[points.length - 1]; i < points.length; from = points[i++]) {
    const [top, bottom] = [Math.min(from.y, points[i].y), Math.max(from.y, points[i].y)];
    if (bottom <= y || top >= y + h) continue;
    steps[bandOf(top)]++;
    steps[bandOf(bottom) + 1]--;
  }
  let [abreast, most] = [0, 0];
  for (const step of steps) {
    abreast += step;
    most = Math.max(most, abreast);
  }
  return most;
}

/** resvg keeps a row's edges sorted as it goes down, so each may have to pass all that are level with it. */
function polygonCost({ points }: Polygon, box: Box): number {
  let rows = 0;
  for (let i = 0, from = points[points.length - 1]; i < points.length; from = points[i++]) {
    rows += Math.min(box.h, Math.abs(points[i].y - from.y));
  }
  const abreast = points.length > FEW_EDGES ? maxAbreast(points, box) : points.length;
  return rows * EDGE_ROW + points.length * abreast;
}

/** Marks pile up on one spot, so beyond ASCII each character may paint a whole em. */
function textCost({ text, size }: Text, area: number): number {
  const perCharacter = isPrintableAscii(text) ? 0 : text.length + Math.min(area, size * size) / 4;
  return text.length * (CHARACTER + perCharacter);
}

/** At least `polygonCost`, without a look at the points. */
const maxPolygonCost = ({ points }: Polygon, box: Box): number =>
  points.length * (box.h * EDGE_ROW + points.length);

function costOf(shape: Shape, box: Box, ofPolygon: typeof polygonCost): number {
  const area = (box.w + 1) * (box.h + 1);
  switch (shape.tag) {
    case 'Rect':
      return area;
    case 'Pixels':
      return 2 * area;
    case 'Circle':
      return area + 2 * box.h * EDGE_ROW;
    case 'Polygon':
      return area + ofPolygon(shape, box);
    case 'Text':
      return area + textCost(shape, area);
  }
}

/** Refuses shapes that would take too long to paint within `clip`, on top of a cost of `extra`. */
export function checkPaintCost(shapes: Scene, bounds: readonly Box[], clip: Box, extra = 0): void {
  const others = extra + scalingCost(shapes, clip);
  const total = (ofPolygon: typeof polygonCost): number =>
    shapes.reduce(
      (sum, it, i) => sum + costOf(it, intersection(bounds[i], clip), ofPolygon),
      others,
    );
  // Nearly every scene passes by the quick estimate.
  if (total(maxPolygonCost) > MAX_COST) checkCost(total(polygonCost));
}
