// Lowering: a scene as only the kinds of node that an interpreter handles. Five shapes are always enough.
import { checked, limit } from '../check/expect';
import { Budget, MAX_DETAIL } from '../check/limits';
import { withOpacity } from '../color/packed';
import { intersection, overlaps } from '../geometry/boxes';
import { IDENTITY, type Matrix } from '../geometry/matrix';
import { outlineOf } from '../geometry/path/outline';
import { pathDataOf } from '../geometry/path/subpath';
import type { Box } from '../geometry/plane';
import { bytesOfColors, colorsOf, type Content } from '../image/content';
import { imageOf, type Image } from '../image/image';
import { hasSize, inkBounds } from '../scene/bounds';
import { rect } from '../scene/builders/shapes';
import { checkScene } from '../scene/check';
import { asPath } from '../scene/figures';
import {
  withHints,
  type Group,
  type Hints,
  type Scene,
  type SceneNode,
  type Shape,
} from '../scene/nodes';
import { transformed } from '../scene/transformed';
import { viewportFor } from '../scene/viewport';
import { drawnBounds, glyphPaths, isEvenOdd, linearOf, matrixOf, orientationOf } from './drawable';
import type { Drawable, Leaf, Oriented, PlacedFigure, PlacedPixels } from './drawable';
import { Flattener, polygonOf, uprightTexts } from './flatten';
import { gradientImage, gradientKey } from './gradient';
import { Placer } from './place';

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

/** The kinds of node beyond the five shapes that an interpreter handles, and whether it handles Pixels. */
export type Handled = Partial<Record<SceneNode['tag'], unknown>>;

export const isShape = (node: { readonly tag: string }): node is Shape =>
  ['Rect', 'Text', 'Circle', 'Polygon', 'Pixels'].includes(node.tag);

function clipOf(figure: PlacedFigure): NonNullable<GroupStyle['clip']> {
  const path = figure.tag === 'Path' ? figure : asPath(figure, figure.color);
  const d = pathDataOf(outlineOf(path.d).subpaths, matrixOf(path));
  return { d, rule: isEvenOdd(figure) ? 'evenodd' : 'nonzero' };
}

function withoutLinear<T extends Oriented>(item: T): T {
  const copy = { ...item };
  Reflect.deleteProperty(copy, 'linear');
  return copy;
}

/** Lowers the nodes of one picture. */
export class Lowering {
  private readonly budget = new Budget();
  private readonly placer = new Placer(this.budget, 'lowering');
  private readonly flattener: Flattener;
  /** The ordinary images that were made so far. Nodes that show the same pixels share one. */
  private readonly images = new Map<string, Image>();
  private points = 0;

  /** What lies outside `window` is left out. `density` is the output's pixels to a unit, if that is fixed. */
  constructor(
    private readonly handled: Handled,
    private readonly window: Box,
    density?: number,
  ) {
    this.flattener = new Flattener(this.budget, density);
  }

  /** What a node of a checked scene is lowered to. The five shapes stay as they are. */
  lower(node: SceneNode): Lowered[] {
    if (isShape(node)) return hasSize(node) && overlaps(inkBounds(node), this.window) ? [node] : [];
    const items = this.placer.placeScene([node], IDENTITY, this.window);
    const lowered = checked('LIMIT_EXCEEDED', () => items.flatMap((item) => this.lowerItem(item)));
    return lowered.map((it) => withHints(it, { key: node.key }));
  }

  lowerItem(item: Drawable): Lowered[] {
    if (item.tag !== 'Layer') return this.lowerLeaf(item);
    const { children, opacity, clip, blur, tint } = item;
    if (!this.handled.Group || blur || tint) {
      return this.flattener.leavesOf(item).flatMap((leaf) => this.lowerLeaf(leaf));
    }
    const lowered = children.flatMap((child) => this.lowerItem(child));
    const group = { tag: 'Group', opacity, transform: IDENTITY, children: lowered } as const;
    return [clip ? { ...group, clip: clipOf(clip) } : group];
  }

  private lowerLeaf(leaf: Leaf): Lowered[] {
    const { handled } = this;
    const isImage = leaf.tag === 'Pixels' || leaf.tag === 'Gradient';
    const isKept = leaf.tag === 'Text' || handled[leaf.tag] || (isImage && handled.Pixels);
    if (linearOf(leaf) && handled.Group && isKept) {
      const children = this.lowerLeaf(withoutLinear(leaf as Leaf & Oriented));
      return [{ tag: 'Group', opacity: 1, transform: orientationOf(leaf), children }];
    }
    switch (leaf.tag) {
      case 'Text':
        return uprightTexts(leaf);
      case 'Glyphs':
        if (handled.Glyphs && !leaf.linear && !leaf.stroke) return [leaf];
        return glyphPaths(leaf).flatMap((path) => this.lowerLeaf(withHints(path, leaf)));
      case 'Path': {
        if (handled.Path && !leaf.linear) return [leaf];
        if (handled.Path && !leaf.stroke) {
          return [{ ...withoutLinear(leaf), x: 0, y: 0, scale: 1, d: clipOf(leaf).d }];
        }
        const shape = polygonOf(leaf);
        limit(
          (this.points += shape.points.length),
          'scene',
          MAX_DETAIL,
          'points when it is lowered',
        );
        return hasSize(shape) ? [shape] : [];
      }
      case 'Gradient':
      case 'Pixels': {
        if (leaf.linear) {
          const box = intersection(drawnBounds(leaf), this.window);
          return box.w > 0 && box.h > 0 ? this.lowerLeaf(this.flattener.painted(leaf, box)) : [];
        }
        if (leaf.tag === 'Gradient' && handled.Gradient) return [leaf];
        const { x, y, w, h } = leaf;
        const image =
          leaf.tag === 'Pixels'
            ? this.imageFor(`${leaf.image.id} ${leaf.opacity}`, () => leaf)
            : this.imageFor(gradientKey(leaf), () => ({ image: gradientImage(leaf) }));
        return [withHints<Shape>({ tag: 'Pixels', x, y, w, h, image }, leaf)];
      }
      default:
        return [leaf];
    }
  }

  /** An ordinary image, whose bytes its user may change. */
  private imageFor(
    name: string,
    source: () => { image: Content } & Pick<PlacedPixels, 'opacity'>,
  ): Image {
    const known = this.images.get(name);
    if (known) return known;
    const { image, opacity = 1 } = source();
    this.budget.spend(4 * image.data.length);
    const colors = colorsOf(image.data);
    const copy = opacity === 1 ? colors.slice() : colors.map((it) => withOpacity(it, opacity));
    const ordinary = imageOf(image.width, image.height, bytesOfColors(copy), image.sampling);
    this.images.set(name, ordinary);
    return ordinary;
  }
}

/** All of the plane in which arithmetic keeps whole units. */
const EVERYWHERE = { x: -1e15, y: -1e15, w: 2e15, h: 2e15 };

/** Shapes that make a picture of the same size as the scene that they were lowered from. */
function inViewportOf(scene: Scene, shapes: Shape[]): Shape[] {
  const [own, lowered] = [viewportFor(scene, undefined), viewportFor(shapes, undefined)];
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= a / 100;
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
  const lowering = new Lowering({}, EVERYWHERE);
  const shapes = scene.flatMap((node) =>
    isShape(node) ? node : (lowering.lower(node) as Shape[]),
  );
  const copies = shapes.map((shape) => transformed(shape, 1, 0, 0));
  return scene.every(isShape) ? copies : inViewportOf(scene, copies);
}
