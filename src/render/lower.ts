// Lowering: a shape as simpler shapes, for an interpreter that has no handler for it.
import { packedAt, unpack, type Packed } from '../color/packed';
import { arc, arcSteps, TURN } from '../geometry/curves';
import type { Viewport } from '../geometry/plane';
import { cellAfter, checkPieces, maxSpans, spansOf, type Span } from '../geometry/spans';
import type { Image } from '../image/image';
import { polygon, rect } from '../scene/builders/shapes';
import type { Circle, Pixels, Polygon, Rect, Scene, Shape } from '../scene/nodes';
import { cutShape } from './cut';

/** Past this radius, an outline of the whole circle has too few points to stay near it. */
const LARGEST_WHOLE = 2048;

const toleranceOf = ({ r }: Circle): number => Math.min(0.05, r / 200);

/** A Circle as a Polygon; a huge one as its part in the viewport, if it has any. */
export function circleToPolygons(circle: Circle, { width, height }: Viewport): Shape[] {
  const shown =
    circle.r > LARGEST_WHOLE ? cutShape(circle, { x: 0, y: 0, w: width, h: height }) : [circle];
  return shown.map((it) =>
    it.tag === 'Circle' ? polygon(arc(it, it.r, 0, TURN, toleranceOf(it)).slice(1), it.color) : it,
  );
}

/** Strips are one unit high, or a power of two that cuts the viewport into 16 to 4,096 of them. */
function stripsOf({ height }: Viewport): { step: number; rows: number } {
  const power =
    height < 16 ? Math.floor(Math.log2(height) - 4) : Math.ceil(Math.log2(height / 4096));
  const step = 2 ** Math.max(power, height < 16 ? -1074 : 0);
  return { step, rows: Math.ceil(height / step) };
}

/** The part of a Polygon in the viewport, as level strips that do not overlap. Equal ones are joined. */
export function polygonToRects(shape: Polygon, viewport: Viewport): Rect[] {
  const { step, rows } = stripsOf(viewport);
  const visible = cutShape(shape, { x: 0, y: 0, w: viewport.width, h: rows * step }) as Polygon[];
  const strips: (Span & { end: number })[] = [];
  /** The lowest strip so far between each pair of sides. */
  const lowest = new Map<string, (typeof strips)[number]>();
  for (const span of visible.flatMap(({ points }) => spansOf(points, step, rows))) {
    const sides = [span.from, span.to].map((x) => Math.round((x / step) * 1e6)).join();
    const above = lowest.get(sides);
    if (above?.end === span.row) above.end++;
    else lowest.set(sides, strips[strips.push({ ...span, end: span.row + 1 }) - 1]);
  }
  return strips.map(({ row, end, from, to }) =>
    rect(from, row * step, to - from, (end - row) * step, shape.color),
  );
}

/** Visits each run of equal pixels in a row. Transparent ones are left out. */
function eachRun(
  { width, height, data }: Image,
  visit: (row: number, from: number, to: number, color: Packed) => void,
): void {
  for (let row = 0; row < height; row++) {
    for (let from = 0, to = 1; from < width; from = to++) {
      const packed = packedAt(data, row * width + from);
      while (to < width && packedAt(data, row * width + to) === packed) to++;
      if (packed >>> 24 !== 0) visit(row, from, to, packed);
    }
  }
}

export function pixelsToRects({ x, y, w, h, image }: Pixels): Rect[] {
  const [across, down] = [w / image.width, h / image.height];
  const rects: Rect[] = [];
  eachRun(image, (row, from, to, color) => {
    rects.push(rect(x + from * across, y + row * down, (to - from) * across, down, unpack(color)));
  });
  return rects;
}

/** Refuses a scene that would be lowered to too many pieces, before any is made. */
export function checkLowering(
  scene: Scene,
  viewport: Viewport,
  lowers: (tag: Shape['tag']) => boolean,
): void {
  const { step, rows } = stripsOf(viewport);
  let pieces = 0;
  for (const shape of scene) {
    if (!lowers(shape.tag)) continue;
    if (shape.tag === 'Polygon') pieces += maxSpans(shape.points, step, rows);
    if (shape.tag === 'Circle') {
      const strips =
        cellAfter(shape.y + shape.r, step, rows) - cellAfter(shape.y - shape.r, step, rows);
      pieces += arcSteps(shape.r, TURN, toleranceOf(shape)) / 16 + (lowers('Polygon') ? strips : 0);
    }
    if (shape.tag === 'Pixels') {
      // Reading an image is work too, even where it is blank.
      pieces += (shape.image.width * shape.image.height) / 64;
      eachRun(shape.image, () => pieces++);
    }
    checkPieces(pieces);
  }
}
