import type { Box } from '../../geometry/plane';

/** Calls `visit` with the index of the first pixel of each row of a box, and of the one past its last. */
export function eachRow(box: Box, stride: number, visit: (from: number, to: number) => void): void {
  for (let y = box.y; y < box.y + box.h; y++) visit(y * stride + box.x, y * stride + box.x + box.w);
}

/** The smallest box that holds every pixel of `boxes` which passes a test, if any does. */
export function boxWhere(
  boxes: readonly Box[],
  stride: number,
  passes: (at: number) => boolean,
): Box | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (const box of boxes) {
    for (let y = box.y; y < box.y + box.h; y++) {
      const row = y * stride;
      let first = box.x;
      let end = box.x + box.w;
      while (first < end && !passes(row + first)) first++;
      if (first === end) continue;
      while (end > right && !passes(row + end - 1)) end--;
      left = Math.min(left, first);
      right = Math.max(right, end);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y + 1);
    }
  }
  return right > 0 ? { x: left, y: top, w: right - left, h: bottom - top } : undefined;
}

/** Copies the pixels of `boxes` between two pictures of one size. */
export function copyBoxes(
  boxes: readonly Box[],
  stride: number,
  source: Int32Array,
  target: Int32Array,
): void {
  for (const box of boxes)
    eachRow(box, stride, (from, to) => target.set(source.subarray(from, to), from));
}

/** Where the pixel numbered `at` of a picture lies among the pixels of a box within it. */
export const indexInBox = (at: number, stride: number, box: Box): number =>
  (Math.floor(at / stride) - box.y) * box.w + (at % stride) - box.x;
