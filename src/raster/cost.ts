// A small scene could ask for hours of painting, so its cost is estimated before any is done. The unit
// is one painted pixel, which takes a nanosecond or a few.
import { contains, intersection } from '../geometry/boxes';
import type { Box, Point } from '../geometry/plane';
import { nearest } from '../image/image';
import { shapeBounds } from '../scene/bounds';
import type { Polygon, Scene, Shape, Text } from '../scene/nodes';
import { isPrintableAscii } from '../scene/text-metrics';
import { Axis } from './paint/axis';
import { scalingCost } from './sprites/cost';

/** For each row of pixels that an edge crosses. */
const EDGE_ROW = 64;
/** For each character that resvg may have to shape and outline. */
const CHARACTER = 5_000;
/** For each pixel of an opaque Rect, which is only stored. */
const STORED = 1 / 8;
/** A rough estimate below this is not worth a closer look. */
const SMALL = 20_000_000;

/** What it costs to have resvg draw a mask, and to read it back, on top of its element. */
export const maskCost = ({ w, h }: Box): number => 8_000 + 8 * w * h;
/** What resvg takes to read the element of a mask or of a figure in a batch. */
export const ELEMENT_COST = 5_000;
/** What a batch costs on top of its figures. */
export const batchCost = ({ w, h }: Box): number => 100_000 + 8 * w * h;

/** How many pairs of an outline's edges may cross: those whose boxes meet, on a coarse grid over `box`. */
function crossings(points: readonly Point[], box: Box): number {
  const side = Math.min(512, Math.ceil(Math.sqrt(points.length)));
  const eachEdge = (visit: (left: number, right: number, top: number, bottom: number) => void) => {
    for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
      const b = points[i];
      const [top, bottom] = [Math.min(a.y, b.y) - box.y, Math.max(a.y, b.y) - box.y];
      if (top === bottom || bottom <= 0 || top >= box.h) continue;
      visit(
        nearest(Math.min(a.x, b.x) - box.x, box.w, side),
        nearest(Math.max(a.x, b.x) - box.x, box.w, side),
        nearest(top, box.h, side),
        nearest(bottom, box.h, side),
      );
    }
  };
  // For each cell, how many of the edges in its row have started by its column, and how many have
  // ended before it. Each table is first filled with its differences, and then summed both ways.
  const stride = side + 1;
  const [started, ended] = [new Int32Array(stride * stride), new Int32Array(stride * stride)];
  eachEdge((left, right, top, bottom) => {
    started[top * stride + left]++;
    started[(bottom + 1) * stride + left]--;
    ended[top * stride + right + 1]++;
    ended[(bottom + 1) * stride + right + 1]--;
  });
  for (const table of [started, ended]) {
    for (let at = 0; at < table.length; at++) if (at % stride > 0) table[at] += table[at - 1];
    for (let at = stride; at < table.length; at++) table[at] += table[at - stride];
  }
  let pairs = 0;
  eachEdge((left, right, top) => {
    pairs += started[top * stride + right] - ended[top * stride + left];
  });
  return pairs;
}

/** resvg keeps a row's edges sorted as it goes down, so two that cross have to change places. */
function edgesCost({ points }: Polygon, box: Box): number {
  if (box.w === 0 || box.h === 0) return points.length;
  let rows = 0;
  for (let i = 0, from = points[points.length - 1]; i < points.length; from = points[i++]) {
    rows += Math.min(box.h, Math.abs(points[i].y - from.y));
  }
  const pairs = points.length > 256 ? crossings(points, box) : points.length ** 2;
  return rows * EDGE_ROW + pairs;
}

/** At least `edgesCost`, without a look at the points. */
const maxEdgesCost = ({ points }: Polygon, box: Box): number =>
  points.length * (box.h * EDGE_ROW + points.length);

/** Marks pile up on one spot, so beyond ASCII each character may paint a whole em. */
function textCost({ text, size }: Text, area: number): number {
  const perCharacter = isPrintableAscii(text) ? 0 : text.length + Math.min(area, size * size) / 4;
  return text.length * (CHARACTER + perCharacter);
}

/** The cost of a shape that shows within `box`, and paints `cells` cells of the grid. */
function costOf(shape: Shape, box: Box, cells: number, ofEdges: typeof edgesCost): number {
  switch (shape.tag) {
    case 'Rect':
      return shape.color.length === 7 ? cells * STORED + box.h : cells;
    case 'Pixels':
      return 2 * cells;
    case 'Circle':
      return cells + 2 * box.h * EDGE_ROW;
    case 'Polygon':
      return cells + ofEdges(shape, box);
    case 'Text':
      return cells + textCost(shape, cells);
  }
}

/** Cuts a grid as the painter will, or more finely. Returns how many cells a shape's box then has. */
function cellCounter(shapes: Scene, boxes: readonly Box[], clip: Box): (box: Box) => number {
  const [across, down] = [new Axis(), new Axis()];
  across.open(clip.x, clip.w);
  down.open(clip.y, clip.h);
  const cut = (axis: Axis, from: number, length: number, varies: boolean): void => {
    axis.cutSpan(from, from + length);
    if (varies) axis.cutEvery(Math.floor(from), Math.ceil(from + length));
  };
  shapes.forEach((shape, i) => {
    const { x, y, w, h } = boxes[i];
    cut(across, x, w, shape.tag === 'Pixels' ? shape.image.width > 1 : shape.tag !== 'Rect');
    cut(down, y, h, shape.tag === 'Pixels' ? shape.image.height > 1 : shape.tag !== 'Rect');
  });
  across.close();
  down.close();
  const strips = (axis: Axis, from: number, length: number): number =>
    axis.stripAt(Math.ceil(from + length)) - axis.stripAt(Math.floor(from));
  return ({ x, y, w, h }) => strips(across, x, w) * strips(down, y, h);
}

/** The cost of painting shapes of a device scene within the whole pixels of `clip`. */
export function paintCost(
  shapes: Scene,
  clip: Box,
  bounds: readonly Box[] = shapes.map(shapeBounds),
): number {
  const scaling = scalingCost(shapes, clip);
  let rough = 0;
  for (let i = 0; i < shapes.length; i++) {
    const box = contains(clip, bounds[i]) ? bounds[i] : intersection(bounds[i], clip);
    rough += costOf(shapes[i], box, (box.w + 1) * (box.h + 1), maxEdgesCost);
  }
  if (rough < SMALL) return scaling + rough;
  const boxes = bounds.map((box) => intersection(box, clip));
  const cellsOf = cellCounter(shapes, boxes, clip);
  return shapes.reduce(
    (sum, shape, i) => sum + costOf(shape, boxes[i], cellsOf(boxes[i]), edgesCost),
    scaling,
  );
}
