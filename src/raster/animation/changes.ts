import { union } from '../../scene/bounds';
import type { Box } from '../../scene/shapes';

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
  let found: Box | undefined;
  for (const box of boxes) {
    eachRow(box, stride, (from, to) => {
      let [first, last] = [from, to - 1];
      while (first < to && !passes(first)) first++;
      if (first === to) return;
      while (!passes(last)) last--;
      const span = { x: first % stride, y: Math.floor(first / stride), w: last - first + 1, h: 1 };
      found = found ? union(found, span) : span;
    });
  }
  return found;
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
