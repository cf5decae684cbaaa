import type { Box, Point } from '../geometry/plane';
import type { Image } from '../image/image';

/** A filled box. A negative `w` or `h` extends the other way. */
export interface Rect extends Box {
  readonly tag: 'Rect';
  readonly color: string;
}

/** One line of monospaced text. `y` is the alphabetic baseline and `size` the em height. */
export interface Text {
  readonly tag: 'Text';
  readonly x: number;
  readonly y: number;
  readonly text: string;
  readonly color: string;
  readonly size: number;
  /** Which part of the line lies at `x`. */
  readonly align: 'left' | 'center' | 'right';
}

/** A filled disc around `x`, `y`. */
export interface Circle {
  readonly tag: 'Circle';
  readonly x: number;
  readonly y: number;
  readonly r: number;
  readonly color: string;
}

/** A closed outline, filled by the non-zero rule. */
export interface Polygon {
  readonly tag: 'Polygon';
  readonly points: readonly Point[];
  readonly color: string;
}

/** An image scaled into a box, as its `sampling` says. */
export interface Pixels extends Box {
  readonly tag: 'Pixels';
  readonly image: Image;
}

/** Everything that can be drawn. The union is closed: no release adds to it. */
export type Shape = Rect | Text | Circle | Polygon | Pixels;

/** A picture as plain data, in painter's order: later shapes cover earlier ones. */
export type Scene = readonly Shape[];
