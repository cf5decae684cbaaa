// Affine transforms of the plane.
import { boxAround, cornersOf } from './boxes';
import type { Box, Point } from './plane';

/** As in SVG: x goes to a x + c y + e, and y to b x + d y + f. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export const translation = (x: number, y: number): Matrix => [1, 0, 0, 1, x, y];

export const scaling = (x: number, y = x): Matrix => [x, 0, 0, y, 0, 0];

/** A turn about the origin, in radians and clockwise. */
export function rotation(angle: number): Matrix {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [cos, sin, -sin, cos, 0, 0];
}

export const transformPoint = (m: Matrix, { x, y }: Point): Point => ({
  x: m[0] * x + m[2] * y + m[4],
  y: m[1] * x + m[3] * y + m[5],
});

/** The upright box around a box that is transformed. */
export const transformBox = (matrix: Matrix, box: Box): Box =>
  boxAround(cornersOf(box).map((corner) => transformPoint(matrix, corner)));

/** The transform that does `inner` first. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  const [a, b, c, d] = outer;
  const [p, q, r, s, e, f] = inner;
  const { x, y } = transformPoint(outer, { x: e, y: f });
  return [a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, x, y];
}

/** By how much a transform multiplies areas. It is negative for one that mirrors. */
export const determinant = (m: Matrix): number => m[0] * m[3] - m[1] * m[2];

export function inverse(matrix: Matrix): Matrix {
  const [a, b, c, d, e, f] = matrix;
  const k = 1 / determinant(matrix);
  return [k * d, -k * b, -k * c, k * a, k * (c * f - d * e), k * (b * e - a * f)];
}
