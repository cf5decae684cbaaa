import { BoundedCache } from '../../check/cache';
import type { Box } from '../../geometry/plane';
import type { Content } from '../../image/content';
import { hashBox, sameBox } from '../../scene/diff/equality';
import { makeSprite, type Sprite } from './sprite';

/** Sprites of half this many bytes are sure to be kept together. */
export const CACHE_BYTES = 32 << 20;

/** The memory that a sprite of this size takes, with its entry. */
export const spriteBytes = (width: number, height: number): number =>
  1000 + 4 * (width + 2) * height;

/** The shift keeps the hash a small integer, which a Map finds soonest. */
export const hashSprite = (image: Content, box: Box): number => (hashBox(box) ^ image.hash) >> 2;

interface Entry {
  readonly key: string;
  readonly box: Box;
  readonly sprite: Sprite;
}

/** The scaled copies of the images that were drawn last. */
export class SpriteCache {
  private readonly entries = new BoundedCache<Entry>(CACHE_BYTES, ({ sprite }) =>
    spriteBytes(sprite.width, sprite.height),
  );

  /** `image` scaled into `box`, whose top left corner lies within the pixel at 0, 0. */
  spriteFor(image: Content, box: Box): Sprite {
    const hash = hashSprite(image, box);
    const known = this.entries.find(hash);
    if (known?.key === image.key && sameBox(known.box, box)) return known.sprite;
    return this.entries.set(hash, { key: image.key, box, sprite: makeSprite(image, box) }).sprite;
  }
}
