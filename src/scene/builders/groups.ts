// The functions of scenes. Each records what was asked for, and touches no point and no pixel.
import { checked, fail, isObject, mismatch, nonNegative, number, within } from '../../check/expect';
import { optionsOf } from '../../check/options';
import { color as checkedColor } from '../../color/normal';
import { areaOf } from '../../geometry/cut';
import { about as aboutPoint, IDENTITY, multiply, rotation, scaling } from '../../geometry/matrix';
import type { Matrix } from '../../geometry/matrix';
import { windingAt } from '../../geometry/overlay';
import { flatten, outlineOf } from '../../geometry/path/outline';
import { pathDataOf, reversed, type Subpath } from '../../geometry/path/subpath';
import { clamp, type Box, type Point } from '../../geometry/plane';
import { holdsScene, length, nodeAt, shadowStyle } from '../check';
import { asPath, pathAt, pathMatrix, pathsOf } from '../figures';
import { keyOf, withHints, withoutKey, type Block, type Boxed, type Figure } from '../nodes';
import type { Glyphs, Gradient, Group, Hints, Path, Pixels, Scene, SceneNode } from '../nodes';
import { transformed } from '../transformed';
import { aboutArgument, blockArgument, blockAt, checkNumbers, figureAt } from './arguments';

type Effects = Omit<Group, 'tag' | 'children'>;

const ORIGIN = { x: 0, y: 0 };

/** A Group of nodes. If they are all one keyed thing, the Group becomes that thing. */
export function grouped(nodes: Scene, effects: Effects): Group {
  const key = nodes.length > 0 ? keyOf(nodes[0]) : undefined;
  const isOneThing = key !== undefined && nodes.every((node) => node.key === key);
  if (!isOneThing) return { tag: 'Group', children: [...nodes], ...effects };
  return { tag: 'Group', children: nodes.map(withoutKey), ...effects, key };
}

const holdsKey = (node: SceneNode): boolean =>
  keyOf(node) !== undefined || (node.tag === 'Group' && node.children.some(holdsKey));

const onlyGroup = (nodes: Scene): Group | undefined =>
  nodes.length === 1 && nodes[0].tag === 'Group' ? nodes[0] : undefined;

/**
 * Things that move as one.
 *
 * @example
 * ```ts
 * const piece = group([circle(0, 0, 20, 'black'), circle(0, 0, 16, 'white')]);
 * ```
 */
export const group = (block: Block): Group => grouped(blockArgument('group', block), {});

/** A block moved right by `dx` and down by `dy`. */
export function translate(block: Block, dx: number, dy: number): Scene {
  checkNumbers('translate', { dx, dy });
  return blockArgument('translate', block).map((node) => transformed(node, 1, dx, dy));
}

/** How many Groups lie directly within each other, with nothing beside them. */
function chainLength(nodes: Scene): number {
  const inner = onlyGroup(nodes);
  return inner ? 1 + chainLength(inner.children) : 0;
}

/** Transforms stay separate, for `tween`, up to this depth. A loop must not nest them without end. */
const MAX_CHAIN = 8;

/** Nodes under a linear transform about a pivot. A Group that has no transform yet takes this one. */
function pivoted(nodes: Scene, linear: Matrix, pivot: Point, angle: number): Scene {
  const effects = { transform: aboutPoint(pivot, linear), angle, pivot };
  const inner = onlyGroup(nodes);
  if (inner && !inner.transform) return [{ ...inner, ...effects }];
  if (!inner?.transform || chainLength(nodes) < MAX_CHAIN) return [grouped(nodes, effects)];
  const transform = multiply(effects.transform, inner.transform);
  return [{ ...inner, transform, angle: (inner.angle ?? 0) + angle }];
}

/**
 * A block enlarged `factor` times about a point, the origin by default. A factor of 0 gives no nodes.
 * Two factors, `{ x, y }`, may squash it, and a negative one mirrors it.
 */
export function scale(block: Block, factor: number | Point, about: Point = ORIGIN): Scene {
  const pivot = aboutArgument('scale', about);
  const nodes = blockArgument('scale', block);
  return checked('INVALID_SCENE', () => {
    if (isObject(factor)) {
      const x = number(factor.x, 'scale factor.x');
      const y = number(factor.y, 'scale factor.y');
      return pivoted(nodes, scaling(x, y), pivot, 0);
    }
    const k = nonNegative(factor, 'scale factor');
    if (k === 0) return [];
    return nodes.map((node) => transformed(node, k, pivot.x - pivot.x * k, pivot.y - pivot.y * k));
  });
}

/** A block rotated clockwise by `angle` radians about a point, the origin by default. */
export function rotate(block: Block, angle: number, about: Point = ORIGIN): Scene {
  checkNumbers('rotate', { angle });
  const pivot = aboutArgument('rotate', about);
  const nodes = blockArgument('rotate', block);
  const inner = onlyGroup(nodes);
  // Rotations about one point add up, whole turns included.
  const before = aboutPoint(pivot, rotation(inner?.angle ?? 0));
  if (!inner?.transform?.every((it, i) => it === before[i])) {
    return pivoted(nodes, rotation(angle), pivot, angle);
  }
  const sum = (inner.angle ?? 0) + angle;
  return [{ ...inner, transform: aboutPoint(pivot, rotation(sum)), angle: sum, pivot }];
}

/** A block made translucent as a whole. `opacity` is clamped to between 0 and 1. */
export function fade(block: Block, opacity: number): Scene {
  checkNumbers('fade', { opacity });
  const nodes = blockArgument('fade', block);
  const inner = onlyGroup(nodes) ?? grouped(nodes, {});
  return [{ ...inner, opacity: (inner.opacity ?? 1) * clamp(opacity, 0, 1) }];
}

/**
 * A block with its colours multiplied by `color`, images included.
 *
 * @example
 * ```ts
 * const red = tint(sprite(0, 0, ['.w.', 'www'], { w: 'white' }, 8), 'crimson');
 * ```
 */
export function tint(block: Block, color: string): Scene {
  const paint = checked('INVALID_SCENE', () => checkedColor(color, 'tint color'));
  return [grouped(blockArgument('tint', block), { tint: paint })];
}

/** A block out of focus. `radius` is a Gaussian's standard deviation, as in CSS's `blur()`. */
export function blur(block: Block, radius: number): Scene {
  checked('INVALID_SCENE', () => length(radius, 'blur radius'));
  return [grouped(blockArgument('blur', block), { blur: radius })];
}

/** How {@link shadow} falls. The numbers mean what they do in CSS's `box-shadow`. */
export interface ShadowOptions {
  /** How far the edge fades to each side of where it would be. 8 by default; 0 gives a hard edge. */
  readonly blur?: number | undefined;
  /** How far to the right it falls. 0 by default. */
  readonly x?: number | undefined;
  /** How far down it falls. 0 by default. */
  readonly y?: number | undefined;
  /** Half-transparent black by default. */
  readonly color?: string | undefined;
}

/**
 * The shadow that a block casts, alone, to put under the block. It takes no room in a layout. The
 * shadow of a keyed thing moves with the thing in a `tween`.
 *
 * @example
 * ```ts
 * const card = roundRect(40, 40, 320, 160, 16, 'white');
 * const scene = [rect(0, 0, 400, 240, 'ivory'), ...shadow(card, { blur: 24, y: 8 }), card];
 * ```
 */
export function shadow(block: Block, options: ShadowOptions = {}): Scene {
  const style = checked('INVALID_OPTION', () =>
    shadowStyle(optionsOf(options, ['blur', 'x', 'y', 'color'], 'shadow options'), 'shadow '),
  );
  return [{ tag: 'Group', children: [...blockArgument('shadow', block)], shadow: style }];
}

/** A glyph of more contours is not searched for those that lie within others. */
const MAX_CONTOURS = 256;

/** The subpaths of a glyph, reversed with their holes where the outermost runs anticlockwise. */
function clockwise(d: string): readonly Subpath[] {
  const outline = outlineOf(d);
  if (outline.subpaths.length > MAX_CONTOURS) return outline.subpaths;
  const contours = flatten(outline).map((points) => ({ points, area: areaOf(points) }));
  const largestFirst = [...contours].sort((a, b) => Math.abs(b.area) - Math.abs(a.area));
  return outline.subpaths.map((subpath, i) => {
    const own = contours[i];
    const outermost = largestFirst.find((it) => it === own || windingAt(it.points, own.points[0]));
    return outermost && outermost.area < 0 ? reversed(subpath) : subpath;
  });
}

/** Paths under a transform, as one. Several get one direction, or they would cancel where they overlap. */
function joined(paths: readonly Path[], matrix: Matrix): Path {
  const parts = paths.map((it) => {
    const subpaths = paths.length > 1 ? clockwise(it.d) : outlineOf(it.d).subpaths;
    return pathDataOf(subpaths, multiply(matrix, pathMatrix(it)));
  });
  return { ...paths[0], x: 0, y: 0, scale: 1, d: parts.join('') };
}

/** The edge of checked nodes: one figure or image, or typeset text, which Groups may have transformed. */
function edgeOf(nodes: Scene, matrix = IDENTITY): Path {
  if (nodes.every((it) => it.tag === 'Glyphs')) {
    return joined([pathAt(0, 0, '', '#000000'), ...nodes.flatMap(pathsOf)], matrix);
  }
  const [node] = nodes as Exclude<SceneNode, Glyphs>[];
  if (nodes.length > 1)
    fail('', `expected one figure, a box or typeset text, got ${nodes.length} nodes`);
  if (node.tag === 'Text') fail('tag', 'a Text has no outlines here; use typeset or withFont');
  if (node.tag !== 'Group') return joined([asPath(node, '#000000')], matrix);
  const isPlain = !node.clip && !node.stroke && !node.shadow;
  if (!isPlain) fail('', 'cannot clip to a Group that has a clip, a stroke or a shadow');
  return edgeOf(node.children, multiply(matrix, node.transform ?? IDENTITY));
}

/** What to clip to. A layout's result serves by its box, unless it is typeset text. */
function clipFigure(to: unknown): Figure {
  const isBlock = isObject(to)
    ? holdsScene(to) || ['Text', 'Glyphs', 'Group'].includes(to.tag as string)
    : Array.isArray(to);
  if (!isBlock) return figureAt(to, 'clip to');
  const { scene } = blockAt(to, 'clip to');
  if (holdsScene(to) && scene.some((it) => it.tag !== 'Glyphs')) return figureAt(to, 'clip to');
  return within('clip to', () => nodeAt(edgeOf(scene), '') as Path);
}

/**
 * The part of an image or a gradient that lies inside `to`, as one node.
 *
 * @example
 * ```ts
 * const ball = clip(gradient(20, 20, 96, 96, ['white', 'teal']), circle(68, 68, 48, 'black'));
 * ```
 */
export function clip(node: Pixels | Gradient, to: Box | Block): Group;
/**
 * The part of a block that lies inside `to`: a figure, a box or typeset text, any of which may be
 * rotated or scaled. Its colour is not used.
 *
 * @example
 * ```ts
 * const track = roundRect(20, 20, 200, 16, 8, 'gainsboro');
 * const bar = [track, ...clip([rect(20, 20, 150, 16, 'teal')], track)];
 * ```
 */
export function clip(block: Block, to: Box | Block): Scene;
export function clip(block: Block, to: unknown): Scene | Group {
  const figure = checked('INVALID_SCENE', () => withoutKey(clipFigure(to)) as Figure);
  const clipped = grouped(blockArgument('clip', block), { clip: figure });
  const isImage = 'tag' in block && (block.tag === 'Pixels' || block.tag === 'Gradient');
  return isImage ? clipped : [clipped];
}

/**
 * Names what `row`, `column`, `panel` or `typeset` returned, and keeps its box.
 *
 * @example
 * ```ts
 * const ranking = column(['Ada', 'Alan'].map((it) => keyed(it, panel(text(0, 0, it, 'white', 16), 'navy'))));
 * ```
 */
export function keyed<T extends Boxed>(key: string | number, block: T): T;
/**
 * Names a thing that moves, such as a piece, a tile or a card, so that {@link tween} and the
 * animators' `tween` option can follow it from one scene to the next. It looks the same as before.
 * Keyed things within it keep their keys, and move within it.
 *
 * @example
 * ```ts
 * const hero = keyed('hero', circle(20, 20, 9, 'red'));
 * ```
 */
export function keyed(key: string | number, block: SceneNode | Scene): Scene;
/** Names any block. */
export function keyed(key: string | number, block: Block): Scene | Boxed;
export function keyed(key: Hints['key'], block: Block): Scene | Boxed {
  checked(
    'INVALID_SCENE',
    () => keyOf({ key }) ?? mismatch(key, 'keyed key', 'a string or a finite number'),
  );
  const nodes = blockArgument('keyed', block);
  const isOneGroup = onlyGroup(nodes) !== undefined && keyOf(nodes[0]) === undefined;
  const parts: Scene =
    !isOneGroup && nodes.some(holdsKey) ? [{ tag: 'Group', children: [...nodes] }] : nodes;
  const scene = parts.map((node) => withHints(node, { key }));
  return holdsScene(block) ? { ...block, scene } : scene;
}
