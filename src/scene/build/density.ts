import { clamp, type Box } from '../../geometry/plane';
import type { Pixels } from '../shapes';

/** Pixels along the longer side that make an edge smooth. */
const MIN_SIDE = 192;
/** A large photo is shrunk to this many pixels to a unit, but not to a side below `PHOTO_SIDE`. */
const PHOTO_DENSITY = 4;
const PHOTO_SIDE = 512;
/** An image of up to this many pixels is doubled, for screens of high density. */
const MAX_DOUBLED = 250_000;
const MAX_PIXELS = 4_000_000;
const LONGEST_SIDE = 8192;

/**
 * How many pixels to a scene unit to give a new image that fills `box` with a part of `source`. A
 * builder cannot know how large the picture will be. So the source keeps its own detail, within
 * reason, and a coarse one is enlarged until its new edge is smooth.
 */
export function densityFor({ w, h }: Box, source: Pixels): number {
  const side = Math.max(w, h);
  const own = Math.min(source.image.width / source.w, source.image.height / source.h);
  const least = Math.max(MIN_SIDE / side, w * h <= MAX_DOUBLED ? 2 : 1);
  const most = Math.min(Math.sqrt(MAX_PIXELS / w / h), LONGEST_SIDE / side);
  return Math.min(most, clamp(own, least, Math.max(PHOTO_DENSITY, PHOTO_SIDE / side)));
}

/** The whole pixels along a side of `length` units. */
export const pixelsAlong = (length: number, density: number): number =>
  clamp(Math.round(length * density) || 1, 1, LONGEST_SIDE);
