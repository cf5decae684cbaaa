// How a Pixels shape is painted. The choice depends on the shape alone, never on what is cached.
import type { Box } from '../../geometry/plane';
import { isUnchanging, type Image } from '../../image/image';
import type { Pixels } from '../../scene/shapes';
import { snapEdge } from '../paint/operations';

/**
 * - `nearest`: each output pixel is one of the image's, read straight from it.
 * - `sprite`: the image is scaled whole, and that copy is cached.
 * - `resample`: only the part that shows is scaled, each time.
 */
export type Method = 'nearest' | 'sprite' | 'resample';

/** The most pixels of a sprite. A changeable image's serves one picture, so only a small one pays. */
const MAX_LASTING = 1 << 20;
const MAX_PASSING = 1 << 16;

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
const isUnscaled = ({ width, height }: Image, { x, y, w, h }: Box): boolean =>
  w === width && h === height && Number.isInteger(x) && Number.isInteger(y);

export function methodOf({ image }: Pixels, box: Box): Method {
  const area = (box.w + 1) * (box.h + 1);
  if (isUnscaled(image, box)) {
    return area <= MAX_LASTING && isUnchanging(image) ? 'sprite' : 'nearest';
  }
  const shrunk = box.w < image.width || box.h < image.height;
  if (!image.sampling || (image.sampling === 'sharp' && !shrunk)) return 'nearest';
  // A level or upright gradient stays one row or column of the grid, which a sprite cannot.
  if (image.width === 1 || image.height === 1) return 'resample';
  return area <= (isUnchanging(image) ? MAX_LASTING : MAX_PASSING) ? 'sprite' : 'resample';
}
