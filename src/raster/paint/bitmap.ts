import { packedAt } from '../../color/packed';
import type { Box } from '../../geometry/plane';
import { contentOf } from '../../image/content';
import { nearest, type Image } from '../../image/image';
import { isBitmap, render, unfaded } from '../../image/recipes';
import { range, resample, tapsOf } from '../../image/resample';
import { sameBox } from '../../scene/diff/equality';
import type { Pixels } from '../../scene/nodes';
import type { SpriteCache } from '../sprites/sprite';
import { fadeRow, paintSprite } from '../sprites/paint';
import { methodOf, snappedBox, spriteBox } from '../sprites/placement';
import type { Axis } from './axis';
import type { Bitmap } from './operations';
import { blendSpan, type Surface } from './surface';

/** The operation for a Pixels shape, if any of it lies within the whole pixels of `clip`. */
export function bitmapOf(shape: Pixels, clip: Box): Bitmap | undefined {
  const snapped = snappedBox(shape);
  const left = Math.max(snapped.x, clip.x);
  const top = Math.max(snapped.y, clip.y);
  const right = Math.min(snapped.x + snapped.w, clip.x + clip.w);
  const bottom = Math.min(snapped.y + snapped.h, clip.y + clip.h);
  if (!(right > left && bottom > top)) return undefined;
  const [image, opacity] = unfaded(contentOf(shape.image));
  const method = methodOf(image, snapped);
  const box = method === 'nearest' ? shape : snapped;
  return { kind: 'bitmap', left, top, right, bottom, image, opacity, box, method };
}

/** Whether two bitmaps are sure to paint the same. */
export const sameBitmap = (a: Bitmap, b: Bitmap): boolean =>
  a.image.key === b.image.key &&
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
  const isDrawn = !isBitmap(image);
  if (isDrawn || image.width > 1) across.cutEvery(Math.floor(bitmap.left), Math.ceil(bitmap.right));
  if (isDrawn || image.height > 1) down.cutEvery(Math.floor(bitmap.top), Math.ceil(bitmap.bottom));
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

/** Paints stretch by stretch. A pixel on an edge gets the share of its area that the bitmap covers. */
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
  const firstShare = across.coverage(first, left, right);
  const lastShare = across.coverage(first + last, left, right);
  // Whether the row before was painted opaque all over. A row that shows the same pixels is its copy.
  let wasOpaque = false;
  for (let y = 0; y < ys.length; y++) {
    const rowShare = opacity * down.coverage(firstRow + y, top, bottom);
    const from = source.rows[y];
    const start = (firstRow + y) * columns + first;
    if (wasOpaque && rowShare === 1 && from === source.rows[y - 1]) {
      cells.copyWithin(start, start - columns, start - columns + last + 1);
      continue;
    }
    let leastAlpha = 255;
    for (let i = 0, next = 1; i <= last; i = stretches[next++]) {
      const color = packedAt(data, from + sources[i]);
      const share = rowShare * (i === 0 ? firstShare : i === last ? lastShare : 1);
      const alpha = share === 1 ? color >>> 24 : ((color >>> 24) * share + 0.5) | 0;
      if (alpha === 255 && stretches[next] === i + 1) cells[start + i] = color;
      else blendSpan(cells, start + i, start + stretches[next], color, alpha);
      leastAlpha = Math.min(leastAlpha, alpha);
    }
    wasOpaque = leastAlpha === 255;
  }
}

/** Rows of a large recipe that are worked out at a time, which bounds the memory that it takes. */
const BAND = 512;

/** Paints an image that has a recipe, and is too large to keep. */
function paintRecipe({ across, down, columns, cells }: Surface, bitmap: Bitmap): void {
  const { image, box, opacity } = bitmap;
  const x = Math.max(Math.floor(bitmap.left), across.from);
  const w = Math.min(Math.ceil(bitmap.right), across.to) - x;
  const bottom = Math.min(Math.ceil(bitmap.bottom), down.to);
  for (let y = Math.max(Math.floor(bitmap.top), down.from); y < bottom; y += BAND) {
    const h = Math.min(BAND, bottom - y);
    const colors = render(image, box, { x, y, w, h });
    for (let row = 0; row < h; row++) {
      const start = down.stripAt(y + row) * columns + across.stripAt(x);
      fadeRow(colors, row * w, (row + 1) * w, cells, start - row * w, opacity);
    }
  }
}

export function paintBitmap(surface: Surface, bitmap: Bitmap, sprites: SpriteCache): void {
  const { image, box, method } = bitmap;
  if (method === 'sprite') paintSprite(surface, bitmap, sprites.spriteFor(image, spriteBox(box)));
  else if (isBitmap(image)) paintCells(surface, bitmap);
  else paintRecipe(surface, bitmap);
}
