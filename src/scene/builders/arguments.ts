// Checks of what the builders are given. They follow one rule: a bad argument is INVALID_SCENE, a bad
// option is INVALID_OPTION, and the message starts with the names of the function and the argument.
import { checked, isObject, nonNegative, number, object, within } from '../../check/expect';
import { NO_BOX } from '../../geometry/boxes';
import { IDENTITY } from '../../geometry/matrix';
import type { Box, Point } from '../../geometry/plane';
import { boundsUnder } from '../bounds';
import { nodeAt, point, sceneAt, SceneChecker } from '../check';
import { withHints, type Figure, type Scene, type SceneNode } from '../nodes';
import { rect } from './shapes';

/** Checks the arguments of `builder` that may be any finite number, and its `sizes` of 0 or more. */
export const checkNumbers = (
  builder: string,
  values: Readonly<Record<string, number>>,
  sizes: Readonly<Record<string, number>> = {},
): void =>
  checked('INVALID_SCENE', () => {
    for (const name in values) {
      if (!Number.isFinite(values[name])) number(values[name], `${builder} ${name}`);
    }
    for (const name in sizes) {
      if (!Number.isFinite(sizes[name]) || sizes[name] < 0)
        nonNegative(sizes[name], `${builder} ${name}`);
    }
  });

/** The nodes of a block: as they were given, and normalised. Blocks that will be one scene share a `checker`. */
export function blockAt(
  value: unknown,
  place: string,
  checker = new SceneChecker(),
): { given: Scene; scene: Scene } {
  if (!isObject(value)) return { given: value as Scene, scene: checker.scene(value, place) };
  if (value.scene !== undefined) {
    return { given: value.scene as Scene, scene: checker.scene(value.scene, `${place}.scene`) };
  }
  return { given: [value as unknown as SceneNode], scene: [checker.single(value, place)] };
}

/** Checks the block that `builder` takes, and returns its nodes as they were given. */
export const blockArgument = (builder: string, block: unknown): Scene =>
  checked('INVALID_SCENE', () => blockAt(block, `${builder} scene`).given);

/** Checks the block that `builder` takes, and returns its nodes normalised. */
export const sceneArgument = (builder: string, block: unknown): Scene =>
  checked('INVALID_SCENE', () => blockAt(block, `${builder} scene`).scene);

/** Checks the argument `about` of `builder`. */
export const aboutArgument = (builder: string, about: unknown): Point =>
  checked('INVALID_SCENE', () => within(`${builder} about`, () => point(about)));

/** The room that checked nodes take. With nothing to draw, it is at (0, 0) and has no size. */
export const layoutBounds = (scene: Scene): Box => boundsUnder(scene, IDENTITY, 'layout') ?? NO_BOX;

/** Checks a box, in which a negative side extends the other way. A block serves by the room that it takes. */
export function boxAt(value: unknown, place: string): Box {
  if (Array.isArray(value)) return layoutBounds(sceneAt(value, place));
  const fields = object(value, place);
  if (fields.scene !== undefined) return boxAt(fields.box, `${place}.box`);
  if (fields.tag !== undefined && fields.w === undefined) {
    return layoutBounds([nodeAt(value, place)]);
  }
  const [x, y, w, h] = ['x', 'y', 'w', 'h'].map((it) => number(fields[it], `${place}.${it}`));
  return { x: Math.min(x, x + w), y: Math.min(y, y + h), w: Math.abs(w), h: Math.abs(h) };
}

/** Checks a figure, or anything with a box. Its colour is not used, so any will do. */
export function figureAt(value: unknown, place: string): Figure {
  const fields = object(value, place);
  if (['Circle', 'Polygon', 'Path'].includes(fields.tag as string)) {
    return nodeAt({ ...fields, color: '#000000' }, place) as Figure;
  }
  const { x, y, w, h } = boxAt(value, place);
  return withHints(rect(x, y, w, h, '#000000'), fields);
}
