import { clamp, type Point } from './plane';

/**
 * How much of each pixel of a grid an outline covers, from 0 to 1, row by row. Each edge adds the
 * exact area to its right, with the sign of its direction. That is the non-zero rule, apart from
 * the pixels in which two parts of the outline meet.
 */
export function coverageOf(outline: readonly Point[], width: number, height: number): Float32Array {
  /** For each pixel, at first, how much more of it is covered than of the one to its left. */
  const shares = new Float32Array(width * height);

  /** Adds a piece of an edge that lies within one row, and falls by `fall` from `left` to `right`. */
  function addPiece(row: number, left: number, right: number, fall: number): void {
    const start = row * width;
    if (right <= 0) return void (shares[start] += fall);
    if (left < 0) shares[start] += (fall * left) / (left - right);
    for (let x = Math.max(0, Math.floor(left)); x < width && x <= right; x++) {
      const from = Math.max(left, x);
      const to = Math.min(right, x + 1);
      const part = right > left ? (fall * (to - from)) / (right - left) : fall;
      const middle = (from + to) / 2 - x;
      shares[start + x] += part * (1 - middle);
      if (x + 1 < width) shares[start + x + 1] += part * middle;
    }
  }

  for (let i = 0, a = outline[outline.length - 1]; i < outline.length; a = outline[i++]) {
    const b = outline[i];
    const top = clamp(Math.min(a.y, b.y), 0, height);
    const bottom = clamp(Math.max(a.y, b.y), 0, height);
    if (top === bottom) continue;
    const slope = (b.x - a.x) / (b.y - a.y);
    for (let row = Math.floor(top); row < bottom; row++) {
      const from = Math.max(top, row);
      const to = Math.min(bottom, row + 1);
      const p = a.x + (from - a.y) * slope;
      const q = a.x + (to - a.y) * slope;
      addPiece(row, Math.min(p, q), Math.max(p, q), b.y > a.y ? to - from : from - to);
    }
  }

  for (let row = 0, at = 0; row < height; row++) {
    for (let x = 0, sum = 0; x < width; x++, at++) {
      sum += shares[at];
      shares[at] = Math.min(1, Math.abs(sum));
    }
  }
  return shares;
}
