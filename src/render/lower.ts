// Lowering: a scene as only the kinds of node that an interpreter handles. Five shapes are always enough.
import { checked, limit } from '../check/expect';
import { Budget, MAX_DETAIL } from '../check/limits';
import { withOpacity } from '../color/packed';
import { hasArea, intersection, overlaps } from '../geometry/boxes';
import { IDENTITY, type Matrix } from '../geometry/matrix';
import { outlineOf } from '../geometry/path/outline';
import { pathDataOf } from '../geometry/path/subpath';
import type { Box } from '../geometry/plane';
import { bytesOfColors, colorsOf, type Content } from '../image/content';
import { imageOf, type Image } from '../image/image';
import { hasSize, inkBounds } from '../scene/bounds';
import { pixels, rect } from '../scene/builders/shapes';
import { checkScene } from '../scene/check';
import { asPath } from '../scene/figures';
import { keyOf, withHints } from '../scene/nodes';
import type { Circle, Group, Hints, Polygon, Scene, SceneNode, Shape } from '../scene/nodes';
import { transformed } from '../scene/transformed';
import { viewportFor } from '../scene/viewport';
import { drawnBounds, glyphPaths, isEvenOdd, linearOf, matrixOf, orientationOf } from './drawable';
import type { Drawable, Leaf, PlacedFigure, PlacedGradient } from './drawable';
import type { PlacedPath, PlacedPixels } from './drawable';
import { Flattener, polygonOf, uprightTexts } from './flatten';
import { gradientImage, gradientKey, straightColors } from './gradient';
import { Placer } from './place';
import { cellSize, circleToPolygon, forLackOf } from './rects';

/**
 * What a `Group` handler applies to its parts, as one: first the clip, then the opacity and the
 * transform. A Group's shadow, blur, tint and stroke are already in the parts.
 */
export interface GroupStyle extends Hints {
  readonly tag: 'Group';
  /** Keeps what lies inside this SVG path data. */
  readonly clip?: { readonly d: string; readonly rule: 'nonzero' | 'evenodd' };
  /** From 0 to 1. */
  readonly opacity: number;
  /** The six numbers of SVG's `matrix()` and of a canvas's `transform`. */
  readonly transform: Matrix;
}

export type Lowered =
  Exclude<SceneNode, Group> | (GroupStyle & { readonly children: readonly Lowered[] });

/** Has a field for each kind of node that an interpreter handles. */
export type Handled = Partial<Record<SceneNode['tag'], unknown>>;

const FIVE_SHAPES: Handled = { Rect: true, Text: true, Circle: true, Polygon: true, Pixels: true };

const isShape = (node: SceneNode): node is Shape => node.tag in FIVE_SHAPES;

/** The outline of a filled figure, as path data in the units of the output. */
function placedPathData(figure: PlacedFigure): string {
  const path = figure.tag === 'Path' ? figure : asPath(figure, figure.color);
  return pathDataOf(outlineOf(path.d).subpaths, matrixOf(path));
}

function withoutLinear<T extends Leaf>(item: T): T {
  const copy = { ...item };
  Reflect.deleteProperty(copy, 'linear');
  return copy;
}

const hasBlur = (item: Drawable): boolean =>
  item.tag === 'Layer' && (item.blur !== undefined || item.children.some(hasBlur));

/** Gives each leaf that has no key that of the nearest Group, since placing removes Groups. */
function withInheritedKeys(node: SceneNode, inherited?: Hints['key']): SceneNode {
  const key = keyOf(node) ?? inherited;
  if (node.tag !== 'Group') return withHints(node, { key });
  return { ...node, children: node.children.map((child) => withInheritedKeys(child, key)) };
}

/** Lowers the nodes of one picture. What is left without a handler is for a `RectCutter`. */
export class Lowering {
  private readonly budget = new Budget();
  private readonly placer = new Placer(this.budget, 'lowering');
  private readonly flattener: Flattener;
  /** The cells to a unit at which Rects are cut. */
  private readonly density: number;
  /** The ordinary images that were made so far. Nodes that show the same pixels share one. */
  private readonly images = new Map<string, Image>();
  private readonly pathData = new Map<string, string>();
  private points = 0;

  /** What lies outside `window` is left out. */
  constructor(
    private readonly handled: Handled,
    private readonly window: Box,
  ) {
    this.density = 1 / Math.min(cellSize(window.w), cellSize(window.h));
    this.flattener = new Flattener(this.budget, handled.Pixels ? undefined : this.density);
  }

  /** What a node of a checked scene is lowered to. */
  lower(node: SceneNode): Lowered[] {
    if (node.tag === 'Pixels' || (isShape(node) && this.handled[node.tag])) {
      return hasSize(node) && overlaps(inkBounds(node), this.window) ? [node] : [];
    }
    const items = this.placer.placeScene([withInheritedKeys(node)], IDENTITY, this.window);
    const lowered = checked('LIMIT_EXCEEDED', () => items.flatMap((item) => this.lowerItem(item)));
    return lowered.map((it) => withHints(it, { key: it.key ?? node.key }));
  }

  private lowerItem(item: Drawable): Lowered[] {
    if (item.tag !== 'Layer') return this.lowerLeaf(item);
    const { opacity, clip, blur, tint } = item;
    if (!this.handled.Group || blur || tint) {
      const flatten = (): Leaf[] => this.flattener.leavesOf(item);
      // No handler takes a blur.
      const leaves = hasBlur(item) ? flatten() : forLackOf('Group', flatten);
      return leaves.flatMap((leaf) => this.lowerLeaf(leaf));
    }
    const children = item.children.flatMap((child) => this.lowerItem(child));
    const group = { tag: 'Group', opacity, transform: IDENTITY, children } as const;
    if (!clip) return [group];
    const rule = isEvenOdd(clip) ? 'evenodd' : 'nonzero';
    return [{ ...group, clip: { d: placedPathData(clip), rule } }];
  }

  /** Whether a leaf reaches a handler in one piece, so that a Group can transform it. */
  private staysWhole(leaf: Leaf): boolean {
    if (leaf.tag === 'Glyphs' && leaf.stroke) return false;
    return Boolean(this.handled[leaf.tag] ?? (leaf.tag === 'Gradient' && this.handled.Pixels));
  }

  private lowerLeaf(leaf: Leaf): Lowered[] {
    if (linearOf(leaf) && this.handled.Group && this.staysWhole(leaf)) {
      const children = this.lowerLeaf(withoutLinear(leaf));
      return [{ tag: 'Group', opacity: 1, transform: orientationOf(leaf), children }];
    }
    switch (leaf.tag) {
      case 'Rect':
        return [leaf];
      case 'Text':
        return uprightTexts(leaf);
      case 'Circle':
      case 'Polygon':
        return this.lowerFigure(leaf);
      case 'Path':
        return this.lowerPath(leaf);
      case 'Glyphs':
        if (!leaf.linear && this.staysWhole(leaf)) {
          return [{ ...leaf, outlines: leaf.outlines.map((d) => this.simplified(d)) }];
        }
        return glyphPaths(leaf).flatMap((path) => {
          const isShown = hasSize(path) && overlaps(drawnBounds(path), this.window);
          return isShown ? this.lowerLeaf(withHints(path, leaf)) : [];
        });
      case 'Gradient':
      case 'Pixels':
        return this.lowerImage(leaf);
    }
  }

  private lowerFigure(figure: Circle | Polygon): Lowered[] {
    if (!hasSize(figure)) return [];
    if (this.handled[figure.tag]) return [figure];
    if (this.handled.Path) return this.lowerPath(withHints(asPath(figure, figure.color), figure));
    if (figure.tag === 'Polygon') return [figure];
    return this.lowerPolygon('Circle', () => circleToPolygon(figure, this.window));
  }

  private lowerPath(path: PlacedPath): Lowered[] {
    if (!hasSize(path)) return [];
    if (this.handled.Path && !path.linear) return [{ ...path, d: this.simplified(path.d) }];
    if (this.handled.Path && !path.stroke) {
      return [{ ...withoutLinear(path), x: 0, y: 0, scale: 1, d: placedPathData(path) }];
    }
    const becomesRects = !this.handled.Polygon && !this.handled.Path;
    const density = becomesRects ? this.density : undefined;
    const missing = this.handled.Path ? 'Group' : 'Path';
    return this.lowerPolygon(missing, () => polygonOf(path, density, this.budget));
  }

  /** Makes a Polygon for lack of the handler `missing`, and counts its points. */
  private lowerPolygon(missing: string, make: () => Polygon): Lowered[] {
    const polygon = forLackOf(missing, () => {
      const made = make();
      this.points += made.points.length;
      limit(this.points, 'scene', MAX_DETAIL, 'points when it is lowered');
      return made;
    });
    return this.lowerFigure(polygon);
  }

  private lowerImage(leaf: PlacedPixels | PlacedGradient): Lowered[] {
    if (leaf.linear) {
      const box = intersection(drawnBounds(leaf), this.window);
      if (!hasArea(box)) return [];
      return this.lowerImage(forLackOf('Group', () => this.flattener.painted(leaf, box)));
    }
    let image: Image;
    if (leaf.tag === 'Pixels') {
      image = this.ordinary(`${leaf.image.id} ${leaf.opacity}`, () => leaf.image, leaf.opacity);
    } else if (this.handled.Gradient) return [{ ...leaf, colors: straightColors(leaf) }];
    else if (this.handled.Pixels)
      image = this.ordinary(gradientKey(leaf), () => gradientImage(leaf));
    else return [leaf];
    return [withHints(pixels(leaf.x, leaf.y, leaf.w, leaf.h, image), leaf)];
  }

  /** Path data with only absolute M, L, C and Z, so that a handler needs no full parser. */
  private simplified(d: string): string {
    const simple = this.pathData.get(d) ?? pathDataOf(outlineOf(d).subpaths);
    this.pathData.set(d, simple);
    return simple;
  }

  /** A copy of an image, whose bytes its user may change. */
  private ordinary(name: string, source: () => Content, opacity = 1): Image {
    const known = this.images.get(name);
    if (known) return known;
    const { width, height, data, sampling } = source();
    this.budget.spend(4 * data.length);
    const colors = colorsOf(data);
    const copy = opacity === 1 ? colors.slice() : colors.map((it) => withOpacity(it, opacity));
    const image = imageOf(width, height, bytesOfColors(copy), sampling);
    this.images.set(name, image);
    return image;
  }
}

/** All of the plane in which arithmetic keeps whole units. */
const EVERYWHERE = { x: -1e15, y: -1e15, w: 2e15, h: 2e15 };

/** Shapes that make a picture of the same size as the scene that they were lowered from. */
function inViewportOf(scene: Scene, shapes: Shape[]): Shape[] {
  const own = viewportFor(scene, undefined);
  const lowered = viewportFor(shapes, undefined);
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= a * 1e-4;
  if (isNear(own.width, lowered.width) && isNear(own.height, lowered.height)) return shapes;
  return [rect(0, 0, own.width, own.height, '#00000000'), ...shapes];
}

/**
 * Checks data from outside and returns it as the five shapes, in a normalised copy: colours as
 * `#rrggbb` or `#rrggbbaa`, no negative width or height, and text as one printable line. To draw a
 * stored scene at full fidelity, give it to `render` as it is.
 *
 * @throws A {@link SceneprintError} that names the first bad field.
 * @example
 * ```ts
 * const shapes = parseScene(JSON.parse('[]'));
 * ```
 */
export function parseScene(value: unknown): readonly Shape[] {
  const scene = checkScene(value);
  const lowering = new Lowering(FIVE_SHAPES, EVERYWHERE);
  const shapes = scene.flatMap((node) =>
    isShape(node) ? node : (lowering.lower(node) as Shape[]),
  );
  const copies = shapes.map((shape) => transformed(shape, 1, 0, 0));
  return scene.every(isShape) ? copies : inViewportOf(scene, copies);
}
