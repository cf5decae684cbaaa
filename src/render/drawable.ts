// A scene once it is placed in the output. No Groups are left: their transforms and tints have gone into
// what they held, and a Layer remains only for an effect that needs its contents drawn together first.
import { IDENTITY, multiply, transformBox, translation, type Matrix } from '../geometry/matrix';
import type { Contour } from '../geometry/contours';
import type { Box, Point } from '../geometry/plane';
import type { Content } from '../image/content';
import { inkBounds } from '../scene/bounds';
import { contoursUnder, pathsOf, type Stroked } from '../scene/figures';
import type { Circle, Glyphs, Gradient, Path, Pixels, Polygon, Rect, Text } from '../scene/nodes';
import { transformed } from '../scene/transformed';

export interface Oriented {
  /** Rotates, mirrors or squashes it about its `x`, `y`, and makes it no larger. It moves nothing. */
  readonly linear?: Matrix;
}

export type PlacedText = Text & Oriented & Stroked;
export type PlacedPath = Path & Oriented;
export type PlacedGlyphs = Glyphs & Oriented & Stroked;
export type PlacedGradient = Gradient & Oriented;
export type PlacedPixels = Pixels &
  Oriented & { readonly image: Content; readonly opacity?: number };

export type PlacedFigure = Rect | Circle | Polygon | PlacedPath;
export type Leaf = PlacedFigure | PlacedText | PlacedGlyphs | PlacedGradient | PlacedPixels;

/** Items that are drawn together, and then changed as one. It has one of the optional effects at most. */
export interface Layer {
  readonly tag: 'Layer';
  readonly children: readonly Drawable[];
  /** Holds all of it that can show. */
  readonly bounds: Box;
  readonly opacity: number;
  /** A filled figure. */
  readonly clip?: PlacedFigure | undefined;
  readonly blur?: {
    /** The standard deviation across and down. */
    readonly sigma: Point;
    /** With this opaque colour, the result is a shadow. */
    readonly color?: string | undefined;
  };
  /** An opaque colour. Only a Text that may have emoji needs a Layer for it. */
  readonly tint?: string;
}

export type Drawable = Leaf | Layer;

export type BoxItem = Rect | PlacedGradient | PlacedPixels;

export const linearOf = (item: Drawable): Matrix | undefined => (item as Oriented).linear;

/** Whether an item fills a box with horizontal and vertical sides. */
export const isBox = (item: Drawable): item is BoxItem =>
  item.tag === 'Rect' || ((item.tag === 'Pixels' || item.tag === 'Gradient') && !item.linear);

/** The same item in another box. */
export const inBox = (item: BoxItem, x: number, y: number, w: number, h: number): BoxItem =>
  item.tag === 'Rect' ? { tag: 'Rect', x, y, w, h, color: item.color } : { ...item, x, y, w, h };

/** From an item's own units to the output: those of its path data, or the unit square of its box. */
export function matrixOf(item: Exclude<Leaf, Rect | Circle | Polygon>): Matrix {
  const [a, b, c, d] = item.linear ?? IDENTITY;
  const across = item.tag === 'Text' ? 1 : 'w' in item ? item.w : item.scale;
  const down = 'h' in item ? item.h : across;
  return [a * across, b * across, c * down, d * down, item.x, item.y];
}

/** What `linear` does to the output. */
export function orientationOf(item: Leaf): Matrix {
  const linear = linearOf(item);
  if (!linear) return IDENTITY;
  const { x, y } = item as Point;
  return multiply([linear[0], linear[1], linear[2], linear[3], x, y], translation(-x, -y));
}

/** A box that holds all that an item paints. */
export function drawnBounds(item: Drawable): Box {
  if (item.tag === 'Layer') return item.bounds;
  return linearOf(item) ? transformBox(orientationOf(item), inkBounds(item)) : inkBounds(item);
}

/** The contours of a figure, smooth at `density` pixels to a unit. */
export const drawnContours = (figure: PlacedFigure, density?: number): Contour[] =>
  contoursUnder(figure, orientationOf(figure), density);

export const isEvenOdd = (figure: PlacedFigure): boolean =>
  figure.tag === 'Path' && figure.rule === 'evenodd';

/** A Path for each glyph of a run. */
export function glyphPaths(run: PlacedGlyphs): PlacedPath[] {
  const { linear } = run;
  if (!linear) return pathsOf(run);
  const [a, b, c, d] = linear;
  return pathsOf({ ...run, x: 0, y: 0 }).map((path) => {
    const { x, y } = path;
    return { ...path, x: run.x + a * x + c * y, y: run.y + b * x + d * y, linear };
  });
}

/** An item enlarged `k` times about the origin, then moved by `dx`, `dy`. */
export function rescaled<T extends Drawable>(item: T, k: number, dx: number, dy: number): T {
  if (item.tag !== 'Layer') return { ...item, ...transformed<Leaf>(item, k, dx, dy) };
  const { children, bounds, clip, blur } = item;
  return {
    ...item,
    children: children.map((child) => rescaled(child, k, dx, dy)),
    bounds: transformBox([k, 0, 0, k, dx, dy], bounds),
    clip: clip && rescaled(clip, k, dx, dy),
    blur: blur && { ...blur, sigma: { x: blur.sigma.x * k, y: blur.sigma.y * k } },
  };
}
