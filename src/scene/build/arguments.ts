// Checks of what the builders are given.
import { checked, number, within } from '../../check/expect';
import { checkedShape, checkTag } from '../parse';
import type { Circle, Polygon, Rect, Shape } from '../shapes';

/** A shape that has an edge to stroke or to clip to. */
export type Figure = Rect | Circle | Polygon;

export const FIGURES = ['Rect', 'Circle', 'Polygon'] as const;

/** Checks the arguments of `builder` that may be any finite number. */
export const checkNumbers = (builder: string, values: Readonly<Record<string, number>>): void =>
  checked('INVALID_SCENE', () => {
    for (const name in values) number(values[name], `${builder} ${name}`);
  });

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
