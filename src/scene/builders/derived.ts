// What the builders that derive images from images have in common.
import { clamp, type Box, type Point } from '../../geometry/plane';
import { Content, contentOf, imageFrom, type Format } from '../../image/content';
import type { Image } from '../../image/image';
import type { Pixels, Scene, Shape } from '../nodes';

/** A checked scene in which every image is a Content: what the image shows at this moment. */
export function withContents(scene: Scene): Scene {
  const compared = new Set<Image['data']>();
  return scene.map((shape) =>
    shape.tag === 'Pixels' ? { ...shape, image: contentOf(shape.image, compared) } : shape,
  );
}

/** A scene for users, with a plain image for each Content. Equal Contents share one. */
export function withImages(scene: Scene): Shape[] {
  const images = new Map<string, Image>();
  return scene.map((shape) => {
    if (shape.tag !== 'Pixels' || !(shape.image instanceof Content)) return shape;
    const image = images.get(shape.image.key) ?? imageFrom(shape.image);
    images.set(shape.image.key, image);
    return { ...shape, image };
  });
}

/** A share without the noise of arithmetic, so that a thing that only moves keeps its recipe. */
export const rounded = (share: number): number => Math.round(share * 2 ** 26) / 2 ** 26;

/** A point as measured in the unit square that fills `frame`. */
export const pointWithin = (frame: Box, { x, y }: Point): Point => ({
  x: rounded((x - frame.x) / frame.w),
  y: rounded((y - frame.y) / frame.h),
});

/** Arithmetic on a box that is more than this many times its frame would overflow. */
const LARGEST_SHARE = 1e200;

/** A box as measured in the unit square that fills `frame`. */
export function boxWithin(frame: Box, box: Box): Box {
  const span = (from: number, length: number, side: number): number[] => {
    const unit = Math.max(side, length / LARGEST_SHARE);
    return [rounded(from / unit), rounded(length / unit)];
  };
  const [x, w] = span(box.x - frame.x, box.w, frame.w);
  const [y, h] = span(box.y - frame.y, box.h, frame.h);
  return { x, y, w, h };
}

/** Pixels along the longer side that make an edge smooth. */
const LEAST_SIDE = 192;
/** A large photo is shrunk to this many pixels to a unit, but not to a side below `PHOTO_SIDE`. */
const PHOTO_DENSITY = 4;
const PHOTO_SIDE = 512;
/** An image of up to this many pixels is doubled, for screens of high density. */
const MAX_DOUBLED = 250_000;
const MAX_PIXELS = 4_000_000;
const LONGEST_SIDE = 8192;

/**
 * The size of the `data` of a new image that fills `box`. Whoever reads that has not said how large
 * the picture will be. So a `source` keeps its own detail, within reason, and a coarse one is
 * enlarged until its new edge is smooth.
 */
export function dataSize({ w, h }: Box, source?: Pixels): Format {
  const side = Math.max(w, h);
  const own = source ? Math.min(source.image.width / source.w, source.image.height / source.h) : 0;
  const least = Math.max(LEAST_SIDE / side, w * h <= MAX_DOUBLED ? 2 : 1);
  const most = Math.min(Math.sqrt(MAX_PIXELS / w / h), LONGEST_SIDE / side);
  const density = Math.min(most, clamp(own, least, Math.max(PHOTO_DENSITY, PHOTO_SIDE / side)));
  const along = (length: number): number =>
    clamp(Math.round(length * density + 1e-6) || 1, 1, LONGEST_SIDE);
  return { width: along(w), height: along(h) };
}
