// What happens to each shape on the way from one scene to the next. `tween`, the frames of a GIF and
// the CSS of an animated SVG all come from this one list, so they agree.
import { fail, show } from '../../check/expect';
import { boxAround, union } from '../../geometry/boxes';
import type { Box, Point } from '../../geometry/plane';
import { contentOf, imageFrom, sealedContent } from '../../image/content';
import type { Image } from '../../image/image';
import { faded, unfaded } from '../../image/recipes';
import { shapeBounds } from '../bounds';
import { match } from '../diff/diff';
import { hashShape, sameBox, sameShape } from '../diff/equality';
import { keyOf, SHADOW_KEY, type Hints, type Scene, type Shape } from '../nodes';
import { lineBox } from '../text-metrics';

/**
 * A shape that changes. `from` and `to` are the same shape but for their place, their size and their
 * colour, which for an image is its opacity. One that fades changes in no other way.
 */
export interface Move {
  readonly from: Shape;
  readonly to: Shape;
  readonly fades?: 'in' | 'out';
}

/** In painter's order: the shapes that stay as they are, and the moves of the others. */
export type Transition = readonly (Shape | Move)[];

export const isMove = (item: Shape | Move): item is Move => !('tag' in item);

/** The neighbouring shapes that have one key. `start` is the index of the first in its scene. */
interface Thing {
  readonly start: number;
  readonly shapes: Shape[];
}

/** A normalised scene, with its things by their keys, in painter's order. */
export interface KeyedScene {
  readonly shapes: Scene;
  /** For each shape, the key of its thing. */
  readonly keys: readonly Hints['key'][];
  readonly things: ReadonlyMap<Hints['key'], Thing>;
}

/** The key of each shape. A thing may cast several shadows, so those after the first are numbered. */
function keysOf(scene: Scene): Hints['key'][] {
  const counts = new Map<string, number>();
  return scene.map((shape, i) => {
    const key = keyOf(shape);
    if (typeof key !== 'string' || !key.startsWith(SHADOW_KEY)) return key;
    const count = (counts.get(key) ?? 0) + (scene[i - 1]?.key === key ? 0 : 1);
    counts.set(key, count);
    return count > 1 ? `${key} (${count})` : key;
  });
}

/** Finds the things of a scene that lies at `place`. It fails if a key comes in two places. */
export function withThings(scene: Scene, place: string): KeyedScene {
  const things = new Map<Hints['key'], Thing>();
  const keys = keysOf(scene);
  scene.forEach((shape, i) => {
    const key = keys[i];
    if (key === undefined) return;
    const thing = things.get(key);
    if (!thing) things.set(key, { start: i, shapes: [shape] });
    else if (thing.start + thing.shapes.length === i) thing.shapes.push(shape);
    else {
      const other = `the shape at [${thing.start}]`;
      fail(
        `${place}[${i}].key`,
        `${show(key)} is also the key of ${other}; give each thing its own`,
      );
    }
  });
  // A generator of frames may fill the same array again.
  return { shapes: things.size > 0 ? [...scene] : scene, keys, things };
}

/** The box that a shape moves by. A Polygon with no points has none that is finite. */
export const boxOf = (shape: Shape): Box =>
  shape.tag === 'Text' ? lineBox(shape) : shapeBounds(shape);

const isFinite = ({ x, y, w, h }: Box): boolean => Number.isFinite(x + y + w + h);

function boxAroundAll(shapes: Scene): Box {
  const boxes = shapes.map(boxOf).filter(isFinite);
  return boxes.length > 0 ? boxes.reduce(union) : boxAround([]);
}

/** A shape as it lies when the box `from` is stretched to `to`. Circles and Texts keep their form. */
function stretched(shape: Shape, from: Box, to: Box): Shape {
  if (sameBox(from, to) || !isFinite(from) || !isFinite(to)) return shape;
  const across = (length: number): number => (from.w > 0 ? (length / from.w) * to.w : 0);
  const down = (length: number): number => (from.h > 0 ? (length / from.h) * to.h : 0);
  const evenly = (length: number): number => Math.min(across(length), down(length));
  const placed = ({ x, y }: Point): Point => ({
    x: to.x + across(x - from.x),
    y: to.y + down(y - from.y),
  });
  switch (shape.tag) {
    case 'Polygon':
      return { ...shape, points: shape.points.map(placed) };
    case 'Circle':
      return { ...shape, ...placed(shape), r: evenly(shape.r) };
    case 'Text':
      return { ...shape, ...placed(shape), size: evenly(shape.size) };
    case 'Rect':
    case 'Pixels':
      return { ...shape, ...placed(shape), w: across(shape.w), h: down(shape.h) };
  }
}

const isSameKind = (a: Shape, b: Shape): boolean =>
  a.tag === b.tag && (a.tag !== 'Text' || (b.tag === 'Text' && a.align === b.align));

const inColorOf = (shape: Shape, other: Shape): Shape =>
  shape.tag === 'Pixels' || other.tag === 'Pixels' ? shape : { ...shape, color: other.color };

/** How much `fade` has left of an image. */
export function opacityOf(image: Image): number {
  const content = sealedContent(image);
  return content ? unfaded(content)[1] : 1;
}

/** An image as it would be if `fade` had left so much of it. */
export const atOpacity = (image: Image, opacity: number): Image =>
  opacity === opacityOf(image) ? image : imageFrom(faded(unfaded(contentOf(image))[0], opacity));

/**
 * Whether an outline ends too small to be stretched back to the box where it starts. The short end of a
 * bar is a disc, which would become a long ellipse; and what has no size cannot be stretched at all.
 */
function isSqueezed(start: Box, end: Box): boolean {
  const ratios = [start.w / end.w, start.h / end.h];
  const [least, most] = [Math.min(...ratios), Math.max(...ratios)];
  return end.w === 0 || end.h === 0 || (least > 0.99 && most > 2 * least);
}

/** The move of a shape from the place, the size and the colour of its counterpart. */
function moveBetween(old: Shape, to: Shape): Move {
  if (old.tag === 'Text' && to.tag === 'Text') return { from: { ...old, text: to.text }, to };
  if (old.tag === 'Pixels' && to.tag === 'Pixels') {
    return { from: { ...old, image: atOpacity(to.image, opacityOf(old.image)) }, to };
  }
  if (old.tag !== 'Polygon') return { from: old, to };
  const [start, end] = [boxOf(old), boxOf(to)];
  return !isFinite(end) || isSqueezed(start, end)
    ? { from: old, to: inColorOf(stretched(old, start, end), to) }
    : { from: inColorOf(stretched(to, end, start), old), to };
}

/**
 * The moves of a thing's shapes. If they correspond one to one, each goes from its own old box, so
 * that a bar can grow within its panel. Otherwise they all go from the old box of the whole.
 */
function movesOf(before: Scene, after: Scene): Move[] {
  const firstOther = after.findIndex((it, i) => i >= before.length || !isSameKind(before[i], it));
  const alike = firstOther < 0 ? after.length : firstOther;
  if (alike === before.length && alike === after.length) {
    return after.map((to, i) => moveBetween(before[i], to));
  }
  const [start, end] = [boxAroundAll(before), boxAroundAll(after)];
  return after.map((to, i) => {
    const from = stretched(to, end, start);
    return { from: i < alike ? inColorOf(from, before[i]) : from, to };
  });
}

/** For each shape of `before` that has no key, the index of an equal one in `after`, or -1. */
const partnersOf = (before: Scene, after: Scene): Int32Array =>
  match(after, before, hashShape, (a, b) => keyOf(a) === keyOf(b) && sameShape(a, b));

/**
 * The shapes that fade out, from the top down, by the index in `after` that they lie just under. Each
 * stays under the next shape that both scenes have, so it is neither hidden nor brought to the front.
 */
function leaving(before: KeyedScene, after: KeyedScene): Map<number, Shape[]> {
  const byIndex = new Map<number, Shape[]>();
  if ([...before.things.keys()].every((key) => after.things.has(key))) return byIndex;
  const partners = partnersOf(before.shapes, after.shapes);
  for (let i = before.shapes.length - 1, above = after.shapes.length; i >= 0; i--) {
    const [shape, key] = [before.shapes[i], before.keys[i]];
    const index = key === undefined ? partners[i] : (after.things.get(key)?.start ?? -1);
    if (index >= 0) above = index;
    else if (key !== undefined) {
      if (!byIndex.has(above)) byIndex.set(above, []);
      byIndex.get(above)?.push(shape);
    }
  }
  return byIndex;
}

/** The way from one scene to another. Shapes that stay are taken from `given`, as the user wrote them. */
export function transition(
  before: KeyedScene,
  after: KeyedScene,
  given = after.shapes,
): Transition {
  const items: (Shape | Move)[] = [...given];
  for (const [key, { start, shapes }] of after.things) {
    const old = before.things.get(key)?.shapes;
    if (!old) shapes.forEach((to, i) => (items[start + i] = { from: to, to, fades: 'in' }));
    else if (old.length !== shapes.length || !old.every((it, i) => sameShape(it, shapes[i]))) {
      movesOf(old, shapes).forEach((move, i) => {
        if (!sameShape(move.from, move.to)) items[start + i] = move;
      });
    }
  }
  const gone = leaving(before, after);
  if (gone.size === 0) return items;
  const under = (index: number): Move[] =>
    (gone.get(index) ?? []).reverse().map((from) => ({ from, to: from, fades: 'out' }));
  return [...items.flatMap((item, i) => [...under(i), item]), ...under(items.length)];
}
