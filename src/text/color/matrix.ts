// The transforms of COLR version 1.
import { product, type Matrix } from '../../geometry/matrix';
import { child, fraction } from './tables';

/** The transform of the paint at `at`. `format` is even, from 12 to 30; an odd one only adds to it. */
export function transformAt(colr: DataView, at: number, format: number): Matrix {
  const whole = (field: number): number => colr.getInt16(at + field);
  const part = (field: number): number => fraction(colr, at + field);
  const angle = (field: number): number => part(field) * Math.PI;
  /** Every second format from 18 on has a centre after its other fields. */
  const about = (field: number, matrix: Matrix): Matrix => {
    if (format % 4 === 0) return matrix;
    const [x, y] = [whole(field), whole(field + 2)];
    return product([1, 0, 0, 1, x, y], product(matrix, [1, 0, 0, 1, -x, -y]));
  };
  if (format === 12) {
    const fixed = (i: number): number => colr.getInt32(child(colr, at, 4) + 4 * i) / 65_536;
    return [fixed(0), fixed(1), fixed(2), fixed(3), fixed(4), fixed(5)];
  }
  if (format === 14) return [1, 0, 0, 1, whole(4), whole(6)];
  if (format < 20) return about(8, [part(4), 0, 0, part(6), 0, 0]);
  if (format < 24) return about(6, [part(4), 0, 0, part(4), 0, 0]);
  const [cos, sin] = [Math.cos(angle(4)), Math.sin(angle(4))];
  if (format < 28) return about(6, [cos, sin, -sin, cos, 0, 0]);
  return about(8, [1, Math.tan(angle(6)), -Math.tan(angle(4)), 1, 0, 0]);
}
