import { boolean, checked, number } from '../../check/expect';
import { optionsOf } from '../../check/options';
import { gradientColors } from '../check';
import type { Gradient } from '../nodes';
import { checkNumbers } from './arguments';

/** Which way a {@link gradient} runs. */
export interface GradientOptions {
  /**
   * The direction from the first colour to the last, in radians clockwise from the right. 0 by
   * default. The first and the last colour fall exactly on corners of the box, as in CSS.
   */
  readonly angle?: number | undefined;
  /** Runs outwards instead: from the middle of the box to the ellipse that touches its sides. */
  readonly radial?: boolean | undefined;
}

/**
 * A box filled with `colors`, evenly spaced and blended, from left to right by default.
 *
 * @example
 * ```ts
 * gradient(0, 0, 1200, 630, ['indigo', 'tomato'], { angle: Math.PI / 2 });
 * ```
 */
export function gradient(
  x: number,
  y: number,
  w: number,
  h: number,
  colors: readonly string[],
  options: GradientOptions = {},
): Gradient {
  checkNumbers('gradient', { x, y, w, h });
  const stops = checked('INVALID_SCENE', () => gradientColors(colors, 'gradient colors'));
  return checked('INVALID_OPTION', () => {
    const given = optionsOf(options, ['angle', 'radial'], 'gradient options');
    const angle = number(given.angle ?? 0, 'gradient angle');
    const radial = boolean(given.radial ?? false, 'gradient radial');
    return { tag: 'Gradient', x, y, w, h, colors: stops, angle, radial };
  });
}
