// A mask's key is a list of numbers: its kind, the size of its box, and its geometry within that box.
// The mask is drawn from what the key says and no more, so equal keys have equal pixels.
import type { Contour } from '../../geometry/contours';
import { TURN } from '../../geometry/curves';
import { scaleOf, transformPoints, type Matrix } from '../../geometry/matrix';
import { flatten, type Outline } from '../../geometry/path/outline';
import type { Point } from '../../geometry/plane';

/**
 * After the header, a circle has its centre and its radius, a polygon its vertices, and a path the id
 * of its outline and a matrix.
 */
export const [CIRCLE, POLYGON, PATH, EVEN_ODD_PATH] = [0, 1, 2, 3];
/** The bits of a kind that say which of those it is. */
export const FORM = 3;
/** Added to the kind of a figure that is no thin line, such as a glyph, and needs fewer levels of coverage. */
export const ROUNDED = 4;
/** Added to the kind of a figure that must have its exact area, however wide it is. */
export const EXACT = 8;
export const HEADER = 3;

/** Places count in 256ths of a pixel, as resvg's do. Its 32-bit floats hold those exactly. */
export const UNITS = 256;

/** Round values are common, so the line between two units lies a little off them, out of reach of noise. */
export const inUnits = (pixels: number): number => Math.floor(pixels * UNITS + 0.001);

export function hashOf(key: Float64Array, length: number): number {
  let hash = 0;
  for (let i = 0; i < length; i++) {
    // The fraction of a matrix's entry counts too.
    const whole = key[i] | 0;
    hash = Math.imul(hash ^ (hash >>> 15) ^ whole ^ ((key[i] - whole) * 0x4000_0000), 0x9e3779b1);
  }
  return hash >>> 3;
}

/** Whether `known` is the key of that length at the start of `key`. */
export function sameKey(known: readonly number[], key: Float64Array, length: number): boolean {
  if (known.length !== length) return false;
  for (let i = 0; i < length; i++) if (known[i] !== key[i]) return false;
  return true;
}

/** How far the sides of a circle's polygon stray from it, inwards and outwards, in pixels. */
const STRAY = 3 / 256;

/** A polygon of the same area as a circle. */
function circleContour(x: number, y: number, r: number): Contour {
  const sides = 4 * Math.max(3, Math.ceil((Math.PI / 8) * Math.sqrt(r / STRAY)));
  const step = TURN / sides;
  const reach = r * Math.sqrt(step / Math.sin(step));
  const points: Point[] = [];
  // Half a step keeps the vertices within the circle's box.
  for (let i = 0.5; i < sides; i++) {
    points.push({ x: x + reach * Math.cos(i * step), y: y + reach * Math.sin(i * step) });
  }
  return points;
}

/** The contours that a key stands for, in pixels from the corner of its box. A path's needs its outline. */
export function contoursOfKey(key: readonly number[], outline?: Outline): readonly Contour[] {
  if (outline) {
    const [a, b, c, d, x, y] = key.slice(HEADER + 1);
    const matrix: Matrix = [a, b, c, d, x / UNITS, y / UNITS];
    return flatten(outline, scaleOf(matrix)).map((points) => transformPoints(matrix, points));
  }
  if ((key[0] & FORM) === CIRCLE) {
    return [circleContour(key[HEADER] / UNITS, key[HEADER + 1] / UNITS, key[HEADER + 2] / UNITS)];
  }
  const points: Point[] = [];
  for (let at = HEADER; at < key.length; at += 2) {
    points.push({ x: key[at] / UNITS, y: key[at + 1] / UNITS });
  }
  return [points];
}
