import { checked, fail, string, within } from '../../check/expect';
import { bridged, type Contour } from '../../geometry/contours';
import { parsePath } from '../../geometry/path/parse';
import { flattened } from '../../geometry/path/subpath';
import type { Polygon } from '../shapes';
import { polygon } from './shapes';

/** Contours as one Polygon. */
export function joined(contours: readonly Contour[], color: string): Polygon {
  const points = bridged(contours);
  if (points.every(({ x, y }) => Number.isFinite(x) && Number.isFinite(y))) {
    return polygon(points, color);
  }
  return fail('', 'its numbers are too large or too small to work with');
}

/**
 * The figure that SVG path data describes, filled by the non-zero rule. Every command is read.
 *
 * @throws A {@link SceneprintError} that gives the index of the first bad character.
 * @example
 * ```ts
 * path('M50 90 C-30 30 30-10 50 30 C70-10 130 30 50 90Z', 'crimson');
 * ```
 */
export const path = (d: string, color: string): Polygon =>
  checked('INVALID_SCENE', () =>
    within('path d', () => joined(flattened(parsePath(string(d, ''))), color)),
  );
