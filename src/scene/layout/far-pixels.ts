// What to do with a Pixels shape that reaches far outside the picture. Cutting it copies its image,
// and many shapes may share one large image, so the copies of one picture are counted.
import { checked, limit } from '../../check/expect';
import { contains, grown } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import type { Pixels } from '../shapes';
import { cutNear } from './cut-pixels';

/** In output pixels. Within this, 32-bit floats still place an image to an eighth of a pixel. */
const FURTHEST = 1 << 20;
/** In pixels of copies. Past the first, a shape is cut only if it must be. */
const WORTH_COPYING = 4_000_000;
const MOST_COPIED = 32_000_000;
/** What a copy takes beside its pixels. */
const OVERHEAD = 100;

/** Returns a function that makes such shapes safe to draw in `window`, at `scale`. */
export function farPixels(window: Box, scale: number): (shape: Pixels) => Pixels {
  const near = grown(window, 2 / scale);
  const drawable = grown(window, Math.min(FURTHEST / scale, 1e300));
  let copied = 0;
  return (shape) => {
    // An image with `sampling` stays whole if it can, so that its scaled copies are found again.
    const mayStay = contains(drawable, shape);
    if (mayStay && (shape.image.sampling || copied > WORTH_COPYING)) return shape;
    const cut = cutNear(shape, near);
    if (mayStay && cut.size > WORTH_COPYING) return shape;
    copied += cut.size + OVERHEAD;
    checked('LIMIT_EXCEEDED', () => limit(copied, 'scene', MOST_COPIED, 'pixels cut from images'));
    return cut.make();
  };
}
