// Images scaled to the output and finished layers, and the cache that keeps them from one picture to the next.
import { BoundedCache } from '../../check/cache';
import type { Box } from '../../geometry/plane';
import type { Plane } from '../../image/blur';
import { colorsOf, type Content } from '../../image/content';
import { resampled } from '../../image/resample';
import { sameBox } from '../../scene/diff/equality';
import type { Bitmap } from '../paint/operations';
import { isUnscaled, spriteBox, spriteKey } from './placement';

/** An image scaled to the output and ready to copy: the whole pixels that its box touches. */
export interface Sprite {
  readonly width: number;
  readonly height: number;
  /** Packed colours, row by row. A pixel that the box covers in part is that much fainter. */
  readonly colors: Int32Array;
  readonly opaque: boolean;
  /** For each row, the column of its first visible pixel and the column after its last. */
  readonly visible: Int32Array;
}

/** How much of the pixel numbered `pixel` lies within a span. */
const coverage = (pixel: number, at: number, length: number): number =>
  Math.min(at + length, pixel + 1) - Math.max(at, pixel);

function fadeBorder(colors: Int32Array, width: number, height: number, box: Box): void {
  for (let y = 0; y < height; y++) {
    const rowCoverage = coverage(y, box.y, box.h);
    const step = rowCoverage < 1 ? 1 : Math.max(1, width - 1);
    for (let x = 0; x < width; x += step) {
      const color = colors[y * width + x];
      const alpha = (color >>> 24) * (rowCoverage * coverage(x, box.x, box.w)) + 0.5;
      colors[y * width + x] = (color & 0xffffff) | (alpha << 24);
    }
  }
}

function scaled(image: Content, width: number, height: number, box: Box): Int32Array {
  if (isUnscaled(image, box)) return colorsOf(image.data);
  const colors = resampled(image, box, { x: 0, y: 0, w: width, h: height });
  fadeBorder(colors, width, height, box);
  return colors;
}

function visibleSpans(colors: Int32Array, width: number, height: number): Int32Array {
  const spans = new Int32Array(2 * height);
  for (let y = 0; y < height; y++) {
    let [from, to] = [0, width];
    while (from < to && colors[y * width + from] >>> 24 === 0) from++;
    while (from < to && colors[y * width + to - 1] >>> 24 === 0) to--;
    spans[2 * y] = from;
    spans[2 * y + 1] = to;
  }
  return spans;
}

function allOpaque(colors: Int32Array): boolean {
  for (let i = 0; i < colors.length; i++) if (colors[i] >>> 24 !== 255) return false;
  return true;
}

function spriteOf(colors: Int32Array, width: number, height: number): Sprite {
  const visible = visibleSpans(colors, width, height);
  return { width, height, colors, opaque: allOpaque(colors), visible };
}

/** Sprites of half this many bytes are sure to be kept together. */
export const CACHE_BYTES = 32 << 20;

/** The memory that a sprite of this size takes, with its entry. */
export const spriteBytes = (width: number, height: number): number =>
  1000 + 4 * (width + 2) * height;

interface Entry {
  readonly sprite: Sprite;
  /** For an image, whose entry lies under a hash: its id and its box. */
  readonly id?: number;
  readonly box?: Box;
}

/** The sprites that were drawn last. */
export class SpriteCache {
  private readonly entries = new BoundedCache<Entry>(CACHE_BYTES, ({ sprite }) =>
    spriteBytes(sprite.width, sprite.height),
  );

  /** Shadows are kept at their coarse resolution. */
  private readonly planes = new BoundedCache<Plane>(4 << 20, (it) => it.values.byteLength);

  /** A bitmap's whole image, scaled into its box. */
  scaled(bitmap: Bitmap): Sprite {
    const { image } = bitmap;
    const box = spriteBox(bitmap.box);
    const hash = spriteKey(bitmap);
    const known = this.entries.find(hash);
    if (known?.id === image.id && sameBox(known.box as Box, box)) return known.sprite;
    const [width, height] = [Math.ceil(box.x + box.w), Math.ceil(box.y + box.h)];
    const sprite = spriteOf(scaled(image, width, height, box), width, height);
    return this.entries.set(hash, { sprite, id: image.id, box }).sprite;
  }

  /** The shadow that `key` describes. */
  plane(key: string, render: () => Plane): Plane {
    return this.planes.get(key, render);
  }

  /** The pixels that `key` describes. */
  named(key: string, { w, h }: Box, render: () => Int32Array): Sprite {
    return this.entries.get(key, () => ({ sprite: spriteOf(render(), w, h) })).sprite;
  }
}
