import { circle, label, rect, type Point, type Scene } from 'sceneprint';
import type { Color, State } from './machine';

/** The area in which the dots move. The prompt lies below it. */
export const FIELD = { width: 480, height: 400 };
export const SIZE = { width: FIELD.width, height: FIELD.height + 70 };

/** A dot where the physics has put it. */
export interface Dot extends Point {
  readonly r: number;
  readonly color: Color;
}

export const INKS: Readonly<Record<Color, string>> = {
  yellow: '#f7c21b',
  red: '#e8452f',
  blue: '#2079d8',
};

export function view({ prompt }: State, dots: readonly Dot[]): Scene {
  return [
    rect(0, 0, SIZE.width, SIZE.height, '#fbf7ee'),
    ...dots.map(({ x, y, r, color }) => circle(x, y, r, INKS[color])),
    rect(0, FIELD.height, SIZE.width, SIZE.height - FIELD.height, '#efe8d8'),
    label({ x: 16, y: FIELD.height, w: SIZE.width - 32, h: 70 }, prompt, '#2a2620', 24),
  ];
}

/** The dot that shows at a point of the scene, if any. */
export const dotAt = (dots: readonly Dot[], { x, y }: Point): Dot | undefined =>
  dots.findLast((dot) => Math.hypot(dot.x - x, dot.y - y) <= dot.r);
