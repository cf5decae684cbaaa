// The last steps of lowering, for an interpreter that lacks a handler for one of the five shapes.
import { packedAt, unpack } from '../color/packed';
import { asBox, hasArea, intersection, wholePixels } from '../geometry/boxes';
import { arc, TURN } from '../geometry/curves';
import { circleNear, cutToBox } from '../geometry/cut';
import type { Viewport } from '../geometry/plane';
import { spansOf, type Span } from '../geometry/spans';
import type { Image } from '../image/image';
import { resampled } from '../image/resample';
import { polygon, rect } from '../scene/builders/shapes';
import type { Circle, Pixels, Polygon, Rect } from '../scene/nodes';

/** Past this radius, an outline of the whole circle has too few points to stay near it. */
const LARGEST_WHOLE = 2048;

/** A Circle as a Polygon; a huge one as its part in the viewport. */
export function circleToPolygon(circle: Circle, { width, height }: Viewport): Polygon {
  const { r, color } = circle;
  if (r <= LARGEST_WHOLE)
    return polygon(arc(circle, r, 0, TURN, Math.min(0.05, r / 200)).slice(1), color);
  const window = { x: 0, y: 0, w: width, h: height };
  return polygon(cutToBox(circleNear(circle, window), window), color);
}

/** Strips are one unit high, or a power of two that cuts the viewport into 16 to 4,096 of them. */
export function stripsOf({ height }: Viewport): { step: number; rows: number } {
  const power =
    height < 16 ? Math.floor(Math.log2(height) - 4) : Math.ceil(Math.log2(height / 4096));
  const step = 2 ** Math.max(power, height < 16 ? -1074 : 0);
  return { step, rows: Math.ceil(height / step) };
}

/** The part of a Polygon in the viewport, as horizontal strips that do not overlap. Equal ones are joined. */
export function polygonToRects(shape: Polygon, viewport: Viewport): Rect[] {
  const { step, rows } = stripsOf(viewport);
  const visible = cutToBox(shape.points, { x: 0, y: 0, w: viewport.width, h: rows * step });
  const box = asBox(visible);
  if (box) return hasArea(box) ? [rect(box.x, box.y, box.w, box.h, shape.color)] : [];
  const strips: (Span & { end: number })[] = [];
  /** The lowest strip so far between each pair of sides. */
  const lowest = new Map<string, (typeof strips)[number]>();
  for (const span of spansOf([visible], step, rows)) {
    const sides = [span.from, span.to].map((x) => Math.round((x / step) * 1e6)).join();
    const above = lowest.get(sides);
    if (above?.end === span.row) {
      above.end++;
      continue;
    }
    const strip = { ...span, end: span.row + 1 };
    strips.push(strip);
    lowest.set(sides, strip);
  }
  return strips.map(({ row, end, from, to }) =>
    rect(from, row * step, to - from, (end - row) * step, shape.color),
  );
}

/** The part of an image in the viewport, with no more pixels than it has units there. */
export function coarsened(shape: Pixels, viewport: Viewport): Pixels {
  const { x, y, w, h, image } = shape;
  const { step } = stripsOf(viewport);
  const width = Math.min(image.width, Math.max(1, Math.floor(w / step + 1e-6)));
  const height = Math.min(image.height, Math.max(1, Math.floor(h / step + 1e-6)));
  const [across, down] = [w / width, h / height];
  const whole = { x: 0, y: 0, w: width, h: height };
  const window = {
    x: -x / across,
    y: -y / down,
    w: viewport.width / across,
    h: viewport.height / down,
  };
  const part = wholePixels(intersection(whole, window));
  if (part.w === image.width && part.h === image.height) return shape;
  const data = new Uint8ClampedArray(resampled(image, whole, part).buffer);
  const coarse: Image = { width: part.w, height: part.h, data };
  const box = {
    x: x + part.x * across,
    y: y + part.y * down,
    w: part.w * across,
    h: part.h * down,
  };
  return { tag: 'Pixels', ...box, image: coarse };
}

/** A Rect for each run of equal pixels in a row. Transparent ones are left out. */
export function* pixelsToRects({ x, y, w, h, image }: Pixels): Generator<Rect> {
  const { width, height, data } = image;
  const [across, down] = [w / width, h / height];
  for (let row = 0; row < height; row++) {
    for (let from = 0, to = 1; from < width; from = to++) {
      const color = packedAt(data, row * width + from);
      while (to < width && packedAt(data, row * width + to) === color) to++;
      if (color >>> 24 === 0) continue;
      yield rect(x + from * across, y + row * down, (to - from) * across, down, unpack(color));
    }
  }
}
