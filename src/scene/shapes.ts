import type { Box, Point } from '../geometry/plane';
import type { Image } from '../image/image';

/** What any shape may carry beside its looks. An interpreter can ignore it. */
export interface Hints {
  /** Names the thing that the shape is part of, so that `tween` can follow it. `keyed` sets it. */
  readonly key?: string | number;
  /** Says that a first Rect is only one part of the picture. `row` and `column` set it. */
  readonly background?: false;
}

/** A filled box. A negative `w` or `h` extends the other way. */
export interface Rect extends Box, Hints {
  readonly tag: 'Rect';
  readonly color: string;
}

/** One line of monospaced text. `y` is the alphabetic baseline and `size` the em height. */
export interface Text extends Hints {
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
export interface Circle extends Hints {
  readonly tag: 'Circle';
  readonly x: number;
  readonly y: number;
  readonly r: number;
  readonly color: string;
}

/** A closed outline, filled by the non-zero rule. */
export interface Polygon extends Hints {
  readonly tag: 'Polygon';
  readonly points: readonly Point[];
  readonly color: string;
}

/** An image scaled into a box, as its `sampling` says. */
export interface Pixels extends Box, Hints {
  readonly tag: 'Pixels';
  readonly image: Image;
}

/** Everything that can be drawn. The union is closed: no release adds to it. */
export type Shape = Rect | Text | Circle | Polygon | Pixels;

/** A picture as plain data, in painter's order: later shapes cover earlier ones. */
export type Scene = readonly Shape[];

/** A shape's key, if it has one. Any other value there is ignored, as an unknown field is. */
export const keyOf = ({ key }: Hints): Hints['key'] =>
  typeof key === 'string' || Number.isFinite(key) ? key : undefined;

/** How the key of a keyed thing's shadow starts. */
export const SHADOW_KEY = 'shadow of ';

/** A shape that was made from `source`, with the hints of that. */
export function withHints<T extends Shape>(made: T, source: Hints): T {
  const key = keyOf(source);
  // Where a spread is followed by a new field, V8 gives each object a hidden class of its own, and
  // all the code that reads those shapes becomes several times as slow.
  const named = key === undefined || made.key === key ? made : Object.assign({}, made, { key });
  return source.background === false ? Object.assign({}, named, { background: false }) : named;
}
