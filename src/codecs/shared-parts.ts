// Cards that are drawn over one photograph have most of their pixels in common, and encoding those is
// most of the work. So a photograph is encoded in parts, and the parts that pictures share are kept.
import { BoundedCache } from '../check/cache';
import type { Box } from '../geometry/plane';
import { hashStep, scratch } from './bytes';
import { expand, type Grid } from './grid';

/** Room for what the cards of 1200×630 px share, over each of three or four photographs. */
const MAX_BYTES = 24 << 20;
/** The parts of a larger picture would only push each other out. */
const MAX_PIXELS = MAX_BYTES / 12;
/** A part is looked up by one pixel in this many, and then compared in full. */
const HASH_STEP = 61;

interface Entry<T> {
  /** The hash of the picture in which the part was first met. */
  readonly picture: number;
  readonly kept?: { readonly pixels: Int32Array; readonly encoded: T };
}

const borrowPixels = scratch(Int32Array);

function pixelsOf(grid: Grid): Int32Array {
  const { width, height, columns, rows, cells } = grid;
  if (columns === width && rows === height) return cells;
  const pixels = borrowPixels(width * height);
  expand(grid, pixels, width, 0, 0);
  return pixels;
}

function hashOf(pixels: Int32Array, width: number, { x, y, w, h }: Box): number {
  let hash = 0;
  for (let row = 0, column = 0; row < h; row++, column -= w) {
    const start = (y + row) * width + x;
    for (; column < w; column += HASH_STEP)
      hash = hashStep(hash ^ (hash >>> 15), pixels[start + column]);
  }
  return hash;
}

function copyOf(pixels: Int32Array, width: number, { x, y, w, h }: Box): Int32Array {
  const copy = new Int32Array(w * h);
  for (let row = 0, start = y * width + x; row < h; row++, start += width) {
    copy.set(pixels.subarray(start, start + w), row * w);
  }
  return copy;
}

function matches(copy: Int32Array, pixels: Int32Array, width: number, box: Box): boolean {
  const { x, y, w, h } = box;
  let different = 0;
  for (let row = 0, i = 0; row < h && different === 0; row++) {
    let at = (y + row) * width + x;
    const end = at + w;
    // Four at a time is twice as quick. `| 0` spares the checks for overflow.
    for (; at < end - 3; at = (at + 4) | 0, i = (i + 4) | 0) {
      different |=
        (pixels[at] ^ copy[i]) |
        (pixels[(at + 1) | 0] ^ copy[(i + 1) | 0]) |
        (pixels[(at + 2) | 0] ^ copy[(i + 2) | 0]) |
        (pixels[(at + 3) | 0] ^ copy[(i + 3) | 0]);
    }
    while (at < end) different |= pixels[at++] ^ copy[i++];
  }
  return different === 0;
}

/** A picture cut into boxes of at most `w` by `h` pixels, row by row. */
export function cutInto({ width, height }: Grid, w: number, h: number): Box[] {
  const boxes: Box[] = [];
  for (let y = 0; y < height; y += h) {
    for (let x = 0; x < width; x += w) {
      boxes.push({ x, y, w: Math.min(w, width - x), h: Math.min(h, height - y) });
    }
  }
  return boxes;
}

/**
 * A part is kept once it has been met in two different pictures. So nothing is kept of an avatar or
 * a photograph that comes once, nor of a picture that is only drawn again.
 */
export class SharedParts<T> {
  private readonly entries: BoundedCache<Entry<T>>;

  constructor(bytesOf: (encoded: T) => number) {
    this.entries = new BoundedCache(MAX_BYTES, ({ kept }) =>
      kept ? kept.pixels.byteLength + bytesOf(kept.encoded) : 0,
    );
  }

  /**
   * What `encode` gives for each box in turn. That must depend only on the box's pixels and on
   * `setting`, and nobody may change it afterwards.
   */
  *encode(grid: Grid, boxes: Box[], setting: number, encode: (box: Box) => T): Generator<T> {
    const { width, height } = grid;
    if (width * height > MAX_PIXELS) {
      for (const box of boxes) yield encode(box);
      return;
    }
    const pixels = pixelsOf(grid);
    const hashes = boxes.map((box) => hashOf(pixels, width, box));
    const picture = hashes.reduce(hashStep, 0);
    for (const [i, box] of boxes.entries()) {
      const key = `${setting} ${box.w} ${box.h} ${hashes[i]}`;
      const { picture: firstPicture, kept } = this.entries.get(key, () => ({ picture }));
      const encoded = kept && matches(kept.pixels, pixels, width, box) ? kept.encoded : encode(box);
      if (!kept && firstPicture !== picture) {
        this.entries.set(key, { picture, kept: { pixels: copyOf(pixels, width, box), encoded } });
      }
      yield encoded;
    }
  }
}
