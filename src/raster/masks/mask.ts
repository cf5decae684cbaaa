import type { Box } from '../../geometry/plane';
import type { Circle, Polygon, Text } from '../../scene/shapes';

/** A shape with a curve or a slant, which resvg draws. */
export type Outline = Text | Circle | Polygon;

/** Asks for the mask of an outline within a box of whole pixels, once it is moved by `dx` and `dy`. */
export interface MaskRequest {
  readonly shape: Outline;
  readonly box: Box;
  readonly dx: number;
  readonly dy: number;
}

/**
 * How much of each pixel an outline covers. All its places count from the corner of the box that was
 * asked for, and the mask's own box is the part of that which has ink.
 */
export interface Mask extends Box {
  /** The pixels that it covers whole, as runs of three numbers: the row, the first column and the column after the last. */
  readonly solid: Uint16Array;
  /** The pixels that it covers in part, as three numbers each: the row, the column and the coverage, from 1 to 254. */
  readonly edge: Uint16Array;
}
