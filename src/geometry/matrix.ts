// Affine transforms of the plane.
import type { Box, Point } from './plane';

/** As in SVG: x goes to a x + c y + e, and y to b x + d y + f. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export const translation = (x: number, y: number): Matrix => [1, 0, 0, 1, x, y];

export const scaling = (x: number, y = x): Matrix => [x, 0, 0, y, 0, 0];

/** A rotation about the origin, in radians and clockwise. Quarter turns are exact. */
export function rotation(angle: number): Matrix {
  let [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  if (Math.abs(cos * sin) < 1e-12) [cos, sin] = [Math.round(cos), Math.round(sin)];
  return [cos, sin, 0 - sin, cos, 0, 0];
}

export const transformPoint = (m: Matrix, { x, y }: Point): Point => ({
  x: m[0] * x + m[2] * y + m[4],
  y: m[1] * x + m[3] * y + m[5],
});

/** The axis-aligned box around a box that is transformed. */
export const transformBox = (m: Matrix, { x, y, w, h }: Box): Box => ({
  x: m[0] * x + m[2] * y + m[4] + Math.min(0, m[0] * w) + Math.min(0, m[2] * h),
  y: m[1] * x + m[3] * y + m[5] + Math.min(0, m[1] * w) + Math.min(0, m[3] * h),
  w: Math.abs(m[0] * w) + Math.abs(m[2] * h),
  h: Math.abs(m[1] * w) + Math.abs(m[3] * h),
});

export const transformPoints = (matrix: Matrix, points: readonly Point[]): Point[] =>
  points.map((point) => transformPoint(matrix, point));

/** Whether a transform only moves and enlarges, equally in both directions. */
export const isUniform = (m: Matrix): boolean =>
  m[1] === 0 && m[2] === 0 && m[0] === m[3] && m[0] > 0;

/** Whether a transform keeps the sides of a box horizontal and vertical. */
export const isAxisAligned = (m: Matrix): boolean =>
  (m[1] === 0 && m[2] === 0) || (m[0] === 0 && m[3] === 0);

/** The larger of the factors by which a transform stretches the two axes. */
export const scaleOf = (m: Matrix): number =>
  Math.max(Math.hypot(m[0], m[1]), Math.hypot(m[2], m[3]));

/** A transform that does the same about `pivot` as `linear` does about the origin. */
export const about = (pivot: Point, linear: Matrix): Matrix =>
  multiply(translation(pivot.x, pivot.y), multiply(linear, translation(-pivot.x, -pivot.y)));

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
