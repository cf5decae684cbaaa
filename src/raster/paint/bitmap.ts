import { packedAt } from '../../color/packed';
import type { Box } from '../../geometry/plane';
import { nearest, type Image } from '../../image/image';
import { range, resample, tapsOf } from '../../image/resample';
import { sameBox } from '../../scene/diff/equality';
import type { PlacedPixels } from '../../render/drawable';
import type { SpriteCache } from '../sprites/sprite';
import { paintSprite } from '../sprites/paint';
import { methodOf, snappedBox } from '../sprites/placement';
import type { Axis } from './axis';
import { boxOf, type Bitmap } from './operations';
import { blendSpan, type Surface } from './surface';

/** The operation for a Pixels shape, if any of it lies within the whole pixels of `clip`. */
export function bitmapOf(shape: PlacedPixels, clip: Box): Bitmap | undefined {
  const snapped = snappedBox(shape);
  const left = Math.max(snapped.x, clip.x);
  const top = Math.max(snapped.y, clip.y);
  const right = Math.min(snapped.x + snapped.w, clip.x + clip.w);
  const bottom = Math.min(snapped.y + snapped.h, clip.y + clip.h);
  if (!(right > left && bottom > top)) return undefined;
  const { image, opacity = 1 } = shape;
  const method = methodOf(image, snapped);
  const box = method === 'nearest' ? shape : snapped;
  return { kind: 'bitmap', left, top, right, bottom, image, opacity, box, method };
}

/** Whether two bitmaps are sure to paint the same. */
export const sameBitmap = (a: Bitmap, b: Bitmap): boolean =>
  a.image === b.image &&
  a.opacity === b.opacity &&
  sameBox(a.box, b.box) &&
  a.left === b.left &&
  a.top === b.top &&
  a.right === b.right &&
  a.bottom === b.bottom;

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

/** Cuts the axes wherever the bitmap's colour may change. */
export function cutForBitmap(across: Axis, down: Axis, bitmap: Bitmap): void {
  const { image, box, method } = bitmap;
  if (method === 'nearest') {
    cutBetweenPixels(across, box.x, box.w, image.width);
    cutBetweenPixels(down, box.y, box.h, image.height);
    return;
  }
  if (image.width > 1) across.cutEvery(Math.floor(bitmap.left), Math.ceil(bitmap.right));
  if (image.height > 1) down.cutEvery(Math.floor(bitmap.top), Math.ceil(bitmap.bottom));
}

/** The first pixel of each strip that a span touches. */
const pixelsOf = (axis: Axis, from: number, to: number): number[] =>
  range(axis.stripAt(Math.floor(from)), axis.stripAt(Math.ceil(to))).map((i) => axis.pixelOf(i));

/** Where the colours of a bitmap's cells are found: at the pixel `rows[y] + columns[x]` of `data`. */
interface Source {
  readonly data: Image['data'];
  readonly columns: readonly number[];
  readonly rows: readonly number[];
}

const picked = ({ image, box }: Bitmap, xs: number[], ys: number[]): Source => ({
  data: image.data,
  columns: xs.map((x) => sourceOf(x, box.x, box.w, image.width)),
  rows: ys.map((y) => sourceOf(y, box.y, box.h, image.height) * image.width),
});

function resampled({ image, box }: Bitmap, xs: number[], ys: number[]): Source {
  const { width, height, sampling } = image;
  // Along a side of one pixel every strip has the same colour, which is worked out once.
  const across = width > 1 ? xs : xs.slice(0, 1);
  const down = height > 1 ? ys : ys.slice(0, 1);
  const colors = resample(
    image,
    tapsOf(across, { at: box.x, length: box.w, count: width }, sampling),
    tapsOf(down, { at: box.y, length: box.h, count: height }, sampling),
  );
  return {
    data: new Uint8ClampedArray(colors.buffer),
    columns: xs.map((_, i) => (width > 1 ? i : 0)),
    rows: ys.map((_, i) => (height > 1 ? i * across.length : 0)),
  };
}

/**
 * Where the stretches of cells that show one pixel of the image start, and then the number of cells.
 * The first and the last cell are stretches of their own, for the bitmap may cover them only in part.
 */
function stretchesOf(sources: readonly number[]): number[] {
  const last = sources.length - 1;
  const starts = range(0, last + 1).filter(
    (i) => i <= 1 || i === last || sources[i] !== sources[i - 1],
  );
  return [...starts, last + 1];
}

/** Paints stretch by stretch. A pixel on an edge gets the fraction of its area that the bitmap covers. */
function paintCells({ across, down, columns, cells }: Surface, bitmap: Bitmap): void {
  const { left, top, right, bottom, opacity } = bitmap;
  const xs = pixelsOf(across, left, right);
  const ys = pixelsOf(down, top, bottom);
  const source = bitmap.method === 'nearest' ? picked(bitmap, xs, ys) : resampled(bitmap, xs, ys);
  const { data, columns: sources } = source;
  const stretches = stretchesOf(sources);

  const first = across.stripAt(Math.floor(left));
  const firstRow = down.stripAt(Math.floor(top));
  const last = xs.length - 1;
  const firstCoverage = across.coverage(first, left, right);
  const lastCoverage = across.coverage(first + last, left, right);
  // Whether the row before was painted opaque all over. A row that shows the same pixels is its copy.
  let wasOpaque = false;
  for (let y = 0; y < ys.length; y++) {
    const rowCoverage = opacity * down.coverage(firstRow + y, top, bottom);
    const from = source.rows[y];
    const start = (firstRow + y) * columns + first;
    if (wasOpaque && rowCoverage === 1 && from === source.rows[y - 1]) {
      cells.copyWithin(start, start - columns, start - columns + last + 1);
      continue;
    }
    let leastAlpha = 255;
    for (let i = 0, next = 1; i <= last; i = stretches[next++]) {
      const color = packedAt(data, from + sources[i]);
      const coverage = rowCoverage * (i === 0 ? firstCoverage : i === last ? lastCoverage : 1);
      const alpha = coverage === 1 ? color >>> 24 : ((color >>> 24) * coverage + 0.5) | 0;
      if (alpha === 255 && stretches[next] === i + 1) cells[start + i] = color;
      else blendSpan(cells, start + i, start + stretches[next], color, alpha);
      leastAlpha = Math.min(leastAlpha, alpha);
    }
    wasOpaque = leastAlpha === 255;
  }
}

export function paintBitmap(surface: Surface, bitmap: Bitmap, sprites: SpriteCache): void {
  if (bitmap.method !== 'sprite') return paintCells(surface, bitmap);
  paintSprite(surface, sprites.scaled(bitmap), bitmap.box, boxOf(bitmap), bitmap.opacity);
}
