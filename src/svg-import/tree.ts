// What a file draws, once its styles and references are resolved. Nothing here knows of CSS or ids.
import { boxAround, grown, intersection, union } from '../geometry/boxes';
import { pointAt, type Curve } from '../geometry/curves';
import { transformPoint, transformBox, IDENTITY, multiply, type Matrix } from '../geometry/matrix';
import { isCurve, polyline, type Subpath } from '../geometry/path/subpath';
import type { Box, Point } from '../geometry/plane';
import { stroked } from '../geometry/stroke/stroke';
import type { StrokeStyle } from '../geometry/stroke/style';
import type { Image } from '../image/image';
import { STEPS, type WorkBudget } from './budget';
import { boxOfImage } from './pixels';

export interface FlatPaint {
  readonly kind: 'flat';
  /** Normalised, as are all the colours here. */
  readonly color: string;
  readonly opacity: number;
}

/** A linear one runs from the origin to (1, 0), and a radial one from `focus` to the unit circle. */
export interface GradientPaint {
  readonly kind: 'linear' | 'radial';
  readonly focus: Point;
  /** From those units to the figure's. */
  readonly matrix: Matrix;
  readonly spread: string;
  readonly stops: readonly { offset: number; color: string; opacity: number }[];
  readonly opacity: number;
}

export interface PatternPaint {
  readonly kind: 'pattern';
  /** One tile, which starts at the origin. */
  readonly content: Node;
  readonly width: number;
  readonly height: number;
  /** From the units of the tile to those of the figure. */
  readonly matrix: Matrix;
  readonly opacity: number;
}

export type Paint = FlatPaint | GradientPaint | PatternPaint;

export const BLACK: FlatPaint = { kind: 'flat', color: '#000000', opacity: 1 };

export interface Stroke extends StrokeStyle {
  readonly paint: Paint;
  readonly miterLimit: number;
  readonly dashOffset: number;
  /** Whether its lengths are in the picture's pixels, whatever the transform. */
  readonly isNonScaling: boolean;
}

/** A path. It is filled first, and then stroked. */
export interface Figure {
  readonly kind: 'figure';
  readonly place: string;
  readonly subpaths: readonly Subpath[];
  readonly fill?: Paint | undefined;
  readonly stroke?: Stroke | undefined;
  readonly isEvenOdd?: boolean;
  readonly isCrisp?: boolean;
}

/** Each of its pixels is one user unit. */
export interface Bitmap {
  readonly kind: 'bitmap';
  readonly place: string;
  readonly image: Image;
}

/** A clip path or a mask: the alpha or the luminance of `content` is the coverage. */
export interface Mask {
  readonly type: 'alpha' | 'luminance';
  readonly content: Node;
}

/** The pixels that a filter is applied to. */
export interface FilterSpace {
  /** From user units to those pixels. It only scales and translates. */
  readonly matrix: Matrix;
  /** The whole pixels that are worked on. */
  readonly area: Box;
}

export interface Filter {
  readonly place: string;
  /** Nothing shows outside it. */
  readonly region: Box;
  /** How far a pixel of the result may lie from those that it is made of, in user units. */
  readonly reach: number;
  /** How many intermediate images it holds at one time. */
  readonly results: number;
  /** Its work for each pixel, in simple primitives, at a scale of so many pixels a unit. */
  readonly weight: (scale: number) => number;
  /** Its primitives, as markup. */
  readonly write: (space: FilterSpace) => string;
}

/** It has one effect, in its children's units: a filter, a clip box, a mask, or compositing. */
export interface Group {
  readonly kind: 'group';
  readonly place: string;
  readonly children: readonly Node[];
  /** From the units of its children to those of its parent. */
  readonly matrix?: Matrix | undefined;
  /** Its bounding box, if that is not the box of its children. Markers count for none. */
  readonly box?: Box | 'none';
  readonly filter?: Filter;
  readonly clipBox?: Box | undefined;
  readonly mask?: Mask | undefined;
  readonly opacity?: number;
  /** A blend mode. Even `normal` keeps its children from blending with what lies below it. */
  readonly blend?: string | undefined;
}

export type Node = Figure | Bitmap | Group;

type Effects = Omit<Group, 'kind' | 'place' | 'children'>;

export function group(place: string, children: readonly Node[], effects?: Effects): Group {
  return { kind: 'group', place, children, ...effects };
}

export const unionOf = (a: Box | undefined, b: Box | undefined): Box | undefined =>
  a && b ? union(a, b) : (a ?? b);

export const segmentCount = (subpaths: readonly Subpath[]): number =>
  subpaths.reduce((sum, it) => sum + it.segments.length, 0);

/** The points at which a curve has an extremum in x or in y. */
function extremes(curve: Curve): Point[] {
  return (['x', 'y'] as const).flatMap((axis) => {
    const [p, q, r, s] = [curve.from[axis], curve.c1[axis], curve.c2[axis], curve.to[axis]];
    const [a, b, c] = [s - p + 3 * (q - r), p - 2 * q + r, q - p];
    // This form of the roots of a t² + 2 b t + c holds up when a is near 0.
    const k = -b - (b < 0 ? -1 : 1) * Math.sqrt(b * b - a * c);
    return [k / a, c / k].filter((t) => t > 0 && t < 1).map((t) => pointAt(curve, t));
  });
}

/** The smallest box around paths that are transformed. */
export function boxOfPaths(subpaths: readonly Subpath[], matrix = IDENTITY): Box | undefined {
  const points: Point[] = [];
  const at = (point: Point): Point => (matrix === IDENTITY ? point : transformPoint(matrix, point));
  for (const { segments } of subpaths) {
    points.push(at(segments[0].from));
    for (const it of segments) {
      const to = at(it.to);
      points.push(to);
      if (isCurve(it))
        points.push(...extremes({ from: at(it.from), c1: at(it.c1), c2: at(it.c2), to }));
    }
  }
  return points.length > 0 ? boxAround(points) : undefined;
}

/** The box that the content of a clip fills, if it is one axis-aligned rectangle. */
export function rectangleOf(node: Node): Box | undefined {
  if (node.kind === 'group') {
    const { children, mask, clipBox, matrix = IDENTITY } = node;
    if (children.length !== 1 || mask || clipBox || matrix[1] !== 0 || matrix[2] !== 0)
      return undefined;
    const box = rectangleOf(children[0]);
    return box && transformBox(matrix, box);
  }
  if (node.kind === 'bitmap' || !node.fill || node.subpaths.length !== 1) return undefined;
  const { segments } = node.subpaths[0];
  if (segments.length !== 4 || segments.some(isCurve)) return undefined;
  const [a, b, c, d] = segments.map(({ to }) => to);
  const start = segments[0].from;
  const isAxisAligned =
    (a.x === b.x && b.y === c.y && c.x === d.x && d.y === a.y) ||
    (a.y === b.y && b.x === c.x && c.y === d.y && d.x === a.x);
  return isAxisAligned && start.x === d.x && start.y === d.y ? boxAround([a, c]) : undefined;
}

const boundingBoxes = new WeakMap<Node, Box | undefined>();

/** SVG's bounding box of a node, in its parent's units. Strokes, markers and effects do not count. */
export function boundingBox(node: Node): Box | undefined {
  if (node.kind === 'bitmap') return boxOfImage(node.image, IDENTITY);
  if (boundingBoxes.has(node)) return boundingBoxes.get(node);
  let box: Box | undefined;
  if (node.kind === 'figure') box = boxOfPaths(node.subpaths);
  else if (node.box !== 'none') {
    box = node.box ?? node.children.map(boundingBox).reduce(unionOf, undefined);
    if (box && node.matrix) box = transformBox(node.matrix, box);
  }
  boundingBoxes.set(node, box);
  return box;
}

/** The box of what a node paints, with its strokes, markers and shadows. */
export function inkBox(node: Node, budget: WorkBudget, outer = IDENTITY): Box | undefined {
  budget.spend(1, node.place);
  if (node.kind === 'bitmap') return boxOfImage(node.image, outer);
  if (node.kind === 'figure') {
    const { subpaths, fill, stroke, place } = node;
    budget.spend(segmentCount(subpaths) * STEPS.curve, place);
    const inside = boxOfPaths(subpaths, outer);
    if (!stroke) return fill && inside;
    if (stroke.isNonScaling) return inside && grown(inside, stroke.width / 2);
    const contours = stroked(subpaths, { ...stroke, dash: [] }).filter((it) => it.length > 0);
    const edges = contours.map((it) => polyline(it, false));
    return unionOf(fill && inside, boxOfPaths(edges, outer));
  }
  const { children, filter, clipBox, mask } = node;
  const matrix = node.matrix ? multiply(outer, node.matrix) : outer;
  let box = children.map((it) => inkBox(it, budget, matrix)).reduce(unionOf, undefined);
  if (filter) box = transformBox(matrix, filter.region);
  if (box && clipBox) box = intersection(box, transformBox(matrix, clipBox));
  if (box && mask) {
    const visible = inkBox(mask.content, budget, matrix);
    box = visible && intersection(box, visible);
  }
  return box && box.w > 0 && box.h > 0 ? box : undefined;
}
