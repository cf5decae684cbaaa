// Scaling reads an image's pixels, however few it paints, so it is counted apart from painting.
import { intersection } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import { contentOf, type Content } from '../../image/content';
import { costOf } from '../../image/cost';
import { unfaded } from '../../image/recipes';
import type { Pixels, Scene } from '../../scene/nodes';
import { methodOf, snappedBox, spriteBox } from './placement';
import { CACHE_BYTES, hashSprite, spriteBytes } from './sprite';

/** Less than this is not worth a closer count. */
const SMALL = 100_000_000;

const imageOf = (shape: Pixels): Content => unfaded(contentOf(shape.image))[0];

/** Counts each sprite once, for as long as the cache is sure to keep them all. */
function closeCost(shapes: Scene, clip: Box): number {
  const seen = new Map<number, string>();
  const copied = new Set<string>();
  let [once, again, bytes] = [0, 0, 0];
  for (const shape of shapes) {
    if (shape.tag !== 'Pixels') continue;
    const [image, box] = [imageOf(shape), snappedBox(shape)];
    const method = methodOf(image, box);
    if (method === 'resample') once += costOf(image, box, intersection(box, clip), copied);
    if (method !== 'sprite') continue;

    const sprite = spriteBox(box);
    const key = [sprite.x, sprite.y, sprite.w, sprite.h, image.key].join();
    if (seen.get(hashSprite(image, sprite)) === key) again += costOf(image, box, box, copied);
    else {
      seen.set(hashSprite(image, sprite), key);
      once += costOf(image, box, box, copied);
      bytes += spriteBytes(box.w + 2, box.h + 2);
    }
  }
  return bytes <= CACHE_BYTES / 2 ? once : once + again;
}

/** The effort of scaling the images of a device scene, in painted pixels. */
export function scalingCost(shapes: Scene, clip: Box): number {
  let most = 0;
  for (const shape of shapes) {
    if (shape.tag === 'Pixels') most += costOf(imageOf(shape), shape, shape);
  }
  return most < SMALL ? most : closeCost(shapes, clip);
}
