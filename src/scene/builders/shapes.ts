import type { Point } from '../../geometry/plane';
import { isSealed } from '../../image/content';
import { imageOf, type Image } from '../../image/image';
import type { Circle, Pixels, Polygon, Rect, Text } from '../nodes';

/** A filled box, from its top left corner. */
export const rect = (x: number, y: number, w: number, h: number, color: string): Rect => ({
  tag: 'Rect',
  x,
  y,
  w,
  h,
  color,
});

/** One line of text, `size` units to the em, with its baseline at `y`. */
export const text = (
  x: number,
  y: number,
  text: string,
  color: string,
  size: number,
  align: Text['align'] = 'left',
): Text => ({ tag: 'Text', x, y, text, color, size, align });

/** A filled disc of radius `r` around `x`, `y`. */
export const circle = (x: number, y: number, r: number, color: string): Circle => ({
  tag: 'Circle',
  x,
  y,
  r,
  color,
});

/** A closed outline, filled by the non-zero rule. */
export const polygon = (points: readonly Point[], color: string): Polygon => ({
  tag: 'Polygon',
  points,
  color,
});

/** An image, such as an `ImageData`, scaled into a box. Its bytes are shared, not copied. */
export const pixels = (x: number, y: number, w: number, h: number, image: Image): Pixels => ({
  tag: 'Pixels',
  x,
  y,
  w,
  h,
  // A missing image is refused when the scene is drawn, as any bad field is.
  image:
    !image || isSealed(image)
      ? image
      : imageOf(image.width, image.height, image.data, image.sampling),
});
