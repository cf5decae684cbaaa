// How a Pixels shape is painted. The choice depends on the shape alone, never on what is cached.
import type { Box } from '../../geometry/plane';
import type { Content } from '../../image/content';
import { hashBox } from '../../scene/diff/equality';
import { snapEdge, type Bitmap, type Method } from '../paint/operations';

/** The most pixels of a sprite: a screen of 1920 by 1080. */
export const MAX_SPRITE_AREA = 1 << 21;

/** A shape's box with its edges in 256ths of a pixel, so that places which look alike are equal. */
export function snappedBox({ x, y, w, h }: Box): Box {
  const left = snapEdge(x);
  const top = snapEdge(y);
  return { x: left, y: top, w: snapEdge(x + w) - left, h: snapEdge(y + h) - top };
}

/** A snapped box, moved by whole pixels until its corner lies within the pixel at 0, 0. */
export const spriteBox = ({ x, y, w, h }: Box): Box => ({
  x: x - Math.floor(x),
  y: y - Math.floor(y),
  w,
  h,
});

/** Whether each of the image's pixels lies exactly on one of the output's. */
export const isUnscaled = ({ width, height }: Content, { x, y, w, h }: Box): boolean =>
  w === width && h === height && Number.isInteger(x) && Number.isInteger(y);

/** A hash of a bitmap's sprite. The shift keeps it a small integer, which a Map finds soonest. */
export const spriteKey = ({ image, box }: Bitmap): number =>
  (hashBox(spriteBox(box)) ^ Math.imul(image.id, 0x9e3779b1)) >> 2;

export function methodOf(image: Content, box: Box): Method {
  const isSmall = (box.w + 1) * (box.h + 1) <= MAX_SPRITE_AREA;
  if (isUnscaled(image, box)) return isSmall ? 'sprite' : 'nearest';
  const shrunk = box.w < image.width || box.h < image.height;
  if (image.sampling !== 'smooth' && !shrunk) return 'nearest';
  // A horizontal or vertical gradient stays one row or column of the grid, which a sprite cannot.
  if (image.width === 1 || image.height === 1) return 'resample';
  return isSmall ? 'sprite' : 'resample';
}
