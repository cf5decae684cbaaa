import type { Box } from '../../geometry/plane';
import { isUnchanging, type Image, type Sampling } from '../../image/image';
import { hashBox, sameBox } from '../../scene/diff/equality';
import { makeSprite, type Sprite } from './sprite';

/** The bytes of one generation of sprites. A store holds two generations. */
export const GENERATION_BYTES = 8 << 20;

/** The memory that a sprite of this size takes, with its entry. */
export const spriteBytes = (width: number, height: number): number =>
  1000 + 4 * (width + 2) * height;

interface Entry {
  readonly box: Box;
  readonly imageWidth: number;
  readonly sampling: Sampling | undefined;
  readonly sprite: Sprite;
}

/** By an image's bytes, and then by the hash of the box. It keeps no image from being collected. */
type Generation = WeakMap<Image['data'], Map<number, Entry>>;

function find(generation: Generation, image: Image, box: Box, hash: number): Entry | undefined {
  const entry = generation.get(image.data)?.get(hash);
  const fits = entry?.imageWidth === image.width && entry.sampling === image.sampling;
  return fits && sameBox(entry.box, box) ? entry : undefined;
}

/**
 * Sprites within a bound in bytes. When the young generation is full it becomes the old one, and
 * whatever was not used since the last such turn is dropped.
 */
class Store {
  private young: Generation = new WeakMap();
  private old: Generation = new WeakMap();
  private youngBytes = 0;

  spriteFor(image: Image, box: Box): Sprite {
    // The shift keeps the hash a small integer, which a Map finds soonest.
    const hash = hashBox(box) >> 2;
    return (find(this.young, image, box, hash) ?? this.add(image, box, hash)).sprite;
  }

  private add(image: Image, box: Box, hash: number): Entry {
    const entry = find(this.old, image, box, hash) ?? {
      box,
      imageWidth: image.width,
      sampling: image.sampling,
      sprite: makeSprite(image, box),
    };
    if (this.youngBytes > GENERATION_BYTES) {
      this.old = this.young;
      this.young = new WeakMap();
      this.youngBytes = 0;
    }
    const entries = this.young.get(image.data) ?? new Map<number, Entry>();
    this.young.set(image.data, entries.set(hash, entry));
    this.youngBytes += spriteBytes(entry.sprite.width, entry.sprite.height);
    return entry;
  }
}

/** The scaled copies of the images that were drawn last. */
export class SpriteCache {
  private readonly lasting = new Store();
  /** For images that their owner may overwrite. These copies serve one picture. */
  private passing: Store | undefined;

  /** Call this before each picture. */
  forgetChangeable(): void {
    this.passing = undefined;
  }

  /** `image` scaled into `box`, whose top left corner lies within the pixel at 0, 0. */
  spriteFor(image: Image, box: Box): Sprite {
    const store = isUnchanging(image) ? this.lasting : (this.passing ??= new Store());
    return store.spriteFor(image, box);
  }
}
