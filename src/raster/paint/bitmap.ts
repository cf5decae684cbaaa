import { over, packedAt } from '../../color/packed';
import type { Box } from '../../geometry/plane';
import { nearest } from '../../image/image';
import type { Pixels } from '../../scene/shapes';
import type { Axis } from './axis';
import { edgesWithin, type Bitmap } from './operations';
import type { Surface } from './surface';

/** The operation for a Pixels shape, if any of it lies within `clip`. */
export function bitmapOf(shape: Pixels, clip: Box): Bitmap | undefined {
  const edges = edgesWithin(shape, clip);
  return edges && { kind: 'bitmap', ...edges, shape };
}

/** Which of an image's `count` pixels, spread over a span, lies at the centre of `pixel`. */
const sourceOf = (pixel: number, from: number, length: number, count: number): number =>
  nearest(pixel + 0.5 - from, length, count);

function cutBetweenPixels(axis: Axis, from: number, length: number, count: number): void {
  const end = Math.min(axis.to, from + length);
  for (let pixel = Math.max(axis.from, Math.floor(from)), last = -1; pixel < end; pixel++) {
    const source = sourceOf(pixel, from, length, count);
    if (source !== last) axis.cut(pixel);
    last = source;
  }
}

/** Cuts the axes wherever one of the image's pixels ends and the next starts. */
export function cutForBitmap(across: Axis, down: Axis, { shape }: Bitmap): void {
  cutBetweenPixels(across, shape.x, shape.w, shape.image.width);
  cutBetweenPixels(down, shape.y, shape.h, shape.image.height);
}

export function paintBitmap({ across, down, columns, cells }: Surface, bitmap: Bitmap): void {
  const { left, top, right, bottom } = bitmap;
  const { x, y, w, h, image } = bitmap.shape;
  const first = across.stripAt(Math.floor(left));
  const count = across.stripAt(Math.ceil(right)) - first;
  const firstShare = across.coverage(first, left, right);
  const lastShare = across.coverage(first + count - 1, left, right);
  const sources = new Int32Array(count);
  for (let i = 0; i < count; i++)
    sources[i] = sourceOf(across.pixelOf(first + i), x, w, image.width);

  const end = down.stripAt(Math.ceil(bottom));
  for (let row = down.stripAt(Math.floor(top)); row < end; row++) {
    const rowShare = down.coverage(row, top, bottom);
    const from = sourceOf(down.pixelOf(row), y, h, image.height) * image.width;
    for (let i = 0, at = row * columns + first; i < count; i++, at++) {
      const color = packedAt(image.data, from + sources[i]);
      const share = rowShare * (i === 0 ? firstShare : i === count - 1 ? lastShare : 1);
      cells[at] = over(cells[at], color, ((color >>> 24) * share + 0.5) | 0);
    }
  }
}
