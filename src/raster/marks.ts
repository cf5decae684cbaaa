import type { Packed } from '../scene/color';
import type { Box, Pixels, Scene } from '../scene/shapes';
import type { Fonts } from './fonts';

/** How much of each pixel an outline covers. */
export interface Mask {
  /** Where the ink starts within the box that was asked for, and its size. */
  x: number;
  y: number;
  w: number;
  h: number;
  /**
   * Places are within the box asked for. The pixels that it covers whole, as runs of three numbers:
   * the row, the first column and the column after the last.
   */
  solid: Uint16Array;
  /** The pixels that it covers in part, as three numbers each: the row, the column and the coverage, from 1 to 254. */
  edge: Uint16Array;
}

/** A flat colour between four edges, which may lie within pixels. */
export interface Fill {
  readonly kind: 'fill';
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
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
export interface Bitmap extends Omit<Fill, 'kind' | 'color'> {
  readonly kind: 'bitmap';
  readonly shape: Pixels;
}

/** Shapes that resvg draws together, in colour, within the whole pixels of `box`. */
export interface Layer {
  readonly kind: 'layer';
  readonly box: Box;
  readonly shapes: Scene;
  readonly fonts: Fonts;
}

/** One step of painting, in output pixels and already clipped. */
export type Mark = Fill | Stamp | Bitmap | Layer;
