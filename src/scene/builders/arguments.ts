// Checks of what the builders are given. They follow one rule: a bad argument is INVALID_SCENE, a bad
// option is INVALID_OPTION, and the message starts with the names of the function and the argument.
import { checked, nonNegative, number, within } from '../../check/expect';
import type { Point } from '../../geometry/plane';
import { checkedShape, checkTag, point, sceneAt } from '../parse';
import type { Circle, Polygon, Rect, Scene, Shape } from '../nodes';

/** A shape that has an edge to stroke or to clip to. */
export type Figure = Rect | Circle | Polygon;

export const FIGURES = ['Rect', 'Circle', 'Polygon'] as const;

/** Checks the arguments of `builder` that may be any finite number, and its `sizes` of 0 or more. */
export const checkNumbers = (
  builder: string,
  values: Readonly<Record<string, number>>,
  sizes: Readonly<Record<string, number>> = {},
): void =>
  checked('INVALID_SCENE', () => {
    for (const name in values) number(values[name], `${builder} ${name}`);
    for (const name in sizes) nonNegative(sizes[name], `${builder} ${name}`);
  });

/** Checks and normalises the argument `scene` of `builder`. */
export const sceneArgument = (builder: string, scene: unknown): Scene =>
  checked('INVALID_SCENE', () => sceneAt(scene, `${builder} scene`));

/** Checks the argument `about` of `builder`. */
export const aboutArgument = (builder: string, about: unknown): Point =>
  checked('INVALID_SCENE', () => within(`${builder} about`, () => point(about)));

/** Checks and normalises a shape that must have one of `tags`. Its colour is not used, so any will do. */
export function shapeOf<Tag extends Shape['tag']>(
  value: unknown,
  place: string,
  tags: readonly Tag[],
): Extract<Shape, { tag: Tag }> {
  return within(place, () => {
    checkTag(value, tags);
    return checkedShape({ ...(value as Shape), color: '#000000' }, new Map()) as Extract<
      Shape,
      { tag: Tag }
    >;
  });
}
