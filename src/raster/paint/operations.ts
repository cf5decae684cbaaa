// The items of a display list. All are in output pixels, and already cut to the picture.
import type { Packed } from '../../color/packed';
import type { Box } from '../../geometry/plane';
import type { Content } from '../../image/content';
import type { Mask, MaskRequest } from '../masks/mask';
import type { Method } from '../sprites/placement';

/** The four edges of a box, which may lie within pixels. */
export interface Edges {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** A flat colour between four edges. */
export interface Fill extends Edges {
  readonly kind: 'fill';
  readonly color: Packed;
}

/** A colour through a mask whose box starts at the whole pixel `x`, `y`. */
export interface Stamp {
  readonly kind: 'stamp';
  readonly x: number;
  readonly y: number;
  readonly mask: Mask;
  readonly color: Packed;
}

/** The part of a Pixels shape between four edges. */
export interface Bitmap extends Edges {
  readonly kind: 'bitmap';
  readonly image: Content;
  readonly opacity: number;
  /** Where the whole image lies. */
  readonly box: Box;
  readonly method: Method;
}

/** Circles and Polygons that resvg draws together, in colour, within the whole pixels of `box`. */
export interface Batch {
  readonly kind: 'batch';
  readonly box: Box;
  readonly figures: readonly MaskRequest[];
}

/** One step of painting. */
export type Operation = Fill | Stamp | Bitmap | Batch;

/** An edge in 256ths of a pixel, so that the noise of arithmetic leaves no faint line. */
export const snapEdge = (place: number): number => Math.floor(place * 256 + 0.5) / 256;
