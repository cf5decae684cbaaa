// Cutting a Pixels shape. It stays one shape, because pieces that meet would show a seam.
import { contains, cornersOf, grown, intersection } from '../../geometry/boxes';
import type { Box, Point } from '../../geometry/plane';
import { contentOf, type Content } from '../../image/content';
import { clipped, poseOf } from '../../image/recipes';
import { boxWithin, dataSize, pointWithin } from '../build/derived';
import type { Pixels } from '../shapes';

/** The image of the part of a shape that lies within an outline, whose bounds are `box`. */
export const partWithin = (shape: Pixels, outline: readonly Point[], box: Box): Content =>
  clipped(
    contentOf(shape.image),
    boxWithin(box, shape),
    outline.map((point) => pointWithin(box, point)),
    dataSize(box, shape),
  );

/** The part of a shape in a box that it overlaps. Its image is a Content. */
export function cutPixels(shape: Pixels, to: Box): Pixels {
  const box = intersection(shape, to);
  return { ...shape, ...box, image: partWithin(shape, cornersOf(box), box) };
}

/** In output pixels. Within this, 32-bit floats still place an image to an eighth of a pixel. */
const FURTHEST = 1 << 20;

/**
 * A shape that reaches far outside `window`, made safe to draw at `scale`. A bitmap stays whole if it
 * can, so that it is the same image however it scrolls.
 */
export function farPixels(shape: Pixels, window: Box, scale: number): Pixels {
  const { source } = poseOf(contentOf(shape.image), shape);
  const mayStay = contains(grown(window, Math.min(FURTHEST / scale, 1e300)), shape);
  return mayStay && !source.recipe ? shape : cutPixels(shape, grown(window, 2 / scale));
}
