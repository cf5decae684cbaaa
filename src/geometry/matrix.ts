// Affine transforms.
import type { Point } from './plane';

/** As in SVG: x goes to a x + c y + e, and y to b x + d y + f. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export const translation = (x: number, y: number): Matrix => [1, 0, 0, 1, x, y];

export const applied = ([a, b, c, d, e, f]: Matrix, { x, y }: Point): Point => ({
  x: a * x + c * y + e,
  y: b * x + d * y + f,
});

/** The transform that does `inner` first. */
export function product(outer: Matrix, inner: Matrix): Matrix {
  const [a, b, c, d] = outer;
  const [p, q, r, s, e, f] = inner;
  const { x, y } = applied(outer, { x: e, y: f });
  return [a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, x, y];
}

export function inverse([a, b, c, d, e, f]: Matrix): Matrix {
  const k = 1 / (a * d - b * c);
  return [k * d, -k * b, -k * c, k * a, k * (c * f - d * e), k * (b * e - a * f)];
}
