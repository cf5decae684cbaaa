// Scaling reads an image's pixels, however few it paints, so it is counted apart from painting.
import { intersection } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import type { Image } from '../../image/image';
import { hashBox } from '../../scene/diff/equality';
import type { Scene } from '../../scene/shapes';
import { GENERATION_BYTES, spriteBytes } from './cache';
import { methodOf, snappedBox, spriteBox } from './placement';

/** For each pixel that is read or made, and for each copy. */
const PIXEL = 4;
const COPY = 2_000;
/** Less than this is not worth a closer count. */
const SMALL = 100_000_000;

/** The cost of scaling the part `shown` of an image that fills `box`. */
function costOf({ width, height }: Image, box: Box, shown: Box): number {
  const across = (shown.w + 1) * Math.max(1, width / box.w);
  const down = (shown.h + 1) * Math.max(1, height / box.h);
  const most = Math.max(width, shown.w + 1) * Math.max(height, shown.h + 1);
  return COPY + PIXEL * Math.min(across * down, most);
}

/** Counts each sprite once, for as long as the cache is sure to keep them all. */
function closeCost(shapes: Scene, clip: Box): number {
  const seen = new Map<Image['data'], Map<number, string>>();
  let [once, again, bytes] = [0, 0, 0];
  for (const shape of shapes) {
    if (shape.tag !== 'Pixels') continue;
    const { image } = shape;
    const box = snappedBox(shape);
    const method = methodOf(shape, box);
    if (method === 'resample') once += costOf(image, box, intersection(box, clip));
    if (method !== 'sprite') continue;

    const sprite = spriteBox(box);
    const key = [sprite.x, sprite.y, sprite.w, sprite.h, image.width, image.sampling].join();
    const known = seen.get(image.data) ?? new Map<number, string>();
    if (known.get(hashBox(sprite) >> 2) === key) again += costOf(image, box, box);
    else {
      seen.set(image.data, known.set(hashBox(sprite) >> 2, key));
      once += costOf(image, box, box);
      bytes += spriteBytes(box.w + 2, box.h + 2);
    }
  }
  return bytes <= GENERATION_BYTES ? once : once + again;
}

/** The effort of scaling the images of a placed scene, in painted pixels. */
export function scalingCost(shapes: Scene, clip: Box): number {
  let most = 0;
  for (const shape of shapes) {
    if (shape.tag === 'Pixels' && shape.image.sampling) most += costOf(shape.image, shape, shape);
  }
  return most < SMALL ? most : closeCost(shapes, clip);
}
