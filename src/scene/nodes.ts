import type { Matrix } from '../geometry/matrix';
import type { Box, Point } from '../geometry/plane';
import type { StrokeStyle } from '../geometry/stroke/style';
import type { Image } from '../image/image';

/** What any node may carry besides its appearance. An interpreter can ignore it. */
export interface Hints {
  /** Names the thing that the node is part of, so that `tween` can follow it. `keyed` sets it. */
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

/** What every node can be lowered to. The union is closed: no release adds to it. */
export type Shape = Rect | Text | Circle | Polygon | Pixels;

/** SVG path data, enlarged `scale` times, with its origin at `x`, `y`. */
export interface Path extends Hints {
  readonly tag: 'Path';
  readonly x: number;
  readonly y: number;
  readonly scale: number;
  readonly d: string;
  readonly color: string;
  /** How it is filled. `'nonzero'` by default. */
  readonly rule?: 'nonzero' | 'evenodd';
  /** With this, it is stroked and not filled. The lengths are in the units of `d`. */
  readonly stroke?: StrokeStyle;
}

/** A box filled with colours that are evenly spaced, and blended in proportion to their alpha. */
export interface Gradient extends Box, Hints {
  readonly tag: 'Gradient';
  readonly colors: readonly string[];
  /** From the first colour to the last, in radians clockwise from the right. They fall on corners. */
  readonly angle: number;
  /** Whether it runs outwards instead, from the middle to the ellipse that touches the sides. */
  readonly radial: boolean;
}

/** One filled outline in a run of {@link Glyphs}. A colour emoji has one for each of its layers. */
export interface Glyph {
  /** An index into the run's `outlines`. */
  readonly outline: number;
  /** Where the outline's origin lies, from the start of the run and in the units of the outlines. */
  readonly x: number;
  readonly y: number;
  /** How much larger it is than the rest of the run. 1 by default. */
  readonly scale?: number;
  /** The run's colour by default. */
  readonly color?: string;
}

/** The units of a glyph's outline in one em. */
export const EM = 2048;

/** One line of typeset text, which starts at `x` on the baseline `y`. */
export interface Glyphs extends Hints {
  readonly tag: 'Glyphs';
  readonly x: number;
  readonly y: number;
  /** Scene units to one unit of the outlines. An em has 2,048 of those. */
  readonly scale: number;
  readonly text: string;
  readonly color: string;
  /** Each different outline once, as SVG path data that is filled by the non-zero rule. */
  readonly outlines: readonly string[];
  /** In painter's order. */
  readonly glyphs: readonly Glyph[];
}

/** A shadow. The numbers mean what they do in CSS's `box-shadow`. */
export interface Shadow {
  readonly blur: number;
  readonly x: number;
  readonly y: number;
  readonly color: string;
}

/**
 * Nodes that are drawn as one. The optional fields apply in the order in which they are listed, and
 * their lengths are in the units of the children.
 */
export interface Group extends Hints {
  readonly tag: 'Group';
  readonly children: readonly SceneNode[];
  /** Draws a line along the edges of the children, instead of them. */
  readonly stroke?: StrokeStyle & { readonly color: string };
  /** Keeps what lies inside this figure, whose colour is not used. */
  readonly clip?: Rect | Circle | Polygon | Path;
  /** Draws the shadow of the children, instead of them. */
  readonly shadow?: Shadow;
  /** The standard deviation of a Gaussian blur, as in CSS's `blur()`. */
  readonly blur?: number;
  /** Multiplies every colour. */
  readonly tint?: string;
  /** From 0 to 1. */
  readonly opacity?: number;
  /** From the units of the children to those around the Group. */
  readonly transform?: Matrix;
  /** For `tween`: the radians by which `transform` rotates, with any whole turns. */
  readonly angle?: number;
  /** For `tween`: the point that it rotates and scales about, in the units of the children. */
  readonly pivot?: Point;
  /** Set by `tween` on a Group that it puts around a thing's content, so that it can be interrupted. */
  readonly tweened?: 'current' | 'previous';
}

/** Everything that a Scene can hold. An interpreter needs to know only the five of {@link Shape}. */
export type SceneNode = Shape | Path | Gradient | Glyphs | Group;

/** A picture as plain data, in painter's order: later nodes cover earlier ones. */
export type Scene = readonly SceneNode[];

/** Nodes, and the room that they take in a layout. What `typeset` returns is one. */
export interface Boxed {
  readonly scene: Scene;
  readonly box: Box;
}

/** What every function of scenes accepts. In a layout, a node or a Scene takes its bounds. */
export type Block = SceneNode | Scene | Boxed;

/** A node that is one colour within an edge. */
export type Figure = Rect | Circle | Polygon | Path;

export const FIGURE_TAGS = ['Rect', 'Circle', 'Polygon', 'Path'];

export const isFigure = (node: { readonly tag: string }): node is Figure =>
  FIGURE_TAGS.includes(node.tag);

/** A node's key, if it has one. Any other value there is ignored, as an unknown field is. */
export const keyOf = ({ key }: Hints): Hints['key'] =>
  typeof key === 'string' || Number.isFinite(key) ? key : undefined;

/** A node that was made from `source`, with the hints of that. */
export function withHints<T extends Hints>(made: T, source: Hints): T {
  const key = keyOf(source);
  // Where a spread is followed by a new field, V8 gives each object a hidden class of its own, and
  // all the code that reads those nodes becomes several times as slow.
  const named = key === undefined || made.key === key ? made : Object.assign({}, made, { key });
  return source.background === false ? Object.assign({}, named, { background: false }) : named;
}

export function withoutKey<T extends Hints>(node: T): T {
  const { key, ...rest } = node;
  return key === undefined ? node : (rest as T);
}
