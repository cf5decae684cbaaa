// Lowering: a shape as simpler shapes, for an interpreter that has no handler for it.
import { arc } from './arc';
import { polygon, rect } from './builders';
import { clip } from './clip';
import { packedAt, unpack } from './color';
import type { Circle, Pixels, Polygon, Rect, Viewport } from './shapes';
import { spansOf } from './spans';

type Count = (pieces: number) => void;

export function circleToPolygon(circle: Circle, count: Count): Polygon {
  const rim = arc(circle, circle.r, 0, 2 * Math.PI, Math.min(0.05, circle.r / 200)).slice(1);
  count(rim.length / 8);
  return polygon(rim, circle.color);
}

/** Strips are one unit high, or a power of two that cuts the viewport into 16 to 4,096 of them. */
function stripHeight({ height }: Viewport): number {
  if (height < 16) return 2 ** Math.floor(Math.log2(height / 16));
  return Math.max(1, 2 ** Math.ceil(Math.log2(height / 4096)));
}

/** The part of a Polygon in the viewport, as level strips that do not overlap. */
export function polygonToRects(shape: Polygon, viewport: Viewport, count: Count): Rect[] {
  const step = stripHeight(viewport);
  const rows = Math.ceil(viewport.height / step);
  const visible = clip(shape, { x: 0, y: 0, w: viewport.width, h: rows * step }) as Polygon[];
  return visible
    .flatMap(({ points }) => spansOf(points, step, rows, count))
    .map(({ row, from, to }) => rect(from, row * step, to - from, step, shape.color));
}

/** One Rect for each run of equal pixels in a row. Transparent ones are left out. */
export function pixelsToRects({ x, y, w, h, image }: Pixels, count: Count): Rect[] {
  const { width, height, data } = image;
  const [across, down] = [w / width, h / height];
  const rects: Rect[] = [];
  for (let row = 0; row < height; row++) {
    count(width / 64);
    for (let from = 0, to = 1; from < width; from = to++) {
      const packed = packedAt(data, row * width + from);
      while (to < width && packedAt(data, row * width + to) === packed) to++;
      if (packed >>> 24 === 0) continue;
      count(1);
      rects.push(
        rect(x + from * across, y + row * down, (to - from) * across, down, unpack(packed)),
      );
    }
  }
  return rects;
}
