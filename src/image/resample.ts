// Scaling an image. Colours are weighted by their alpha, so that the unseen colour of a transparent
// pixel leaves no fringe.
import type { Box } from '../geometry/plane';
import type { Image } from './image';
import { range, tapsOf, type Taps } from './taps';

/** Adds pixels of `data`, from the byte `start` on, to the premultiplied channels in `sums`. */
function addRow(sums: Float64Array, data: Image['data'], start: number, weight: number): void {
  for (let i = 0, at = start; i < sums.length; i += 4, at += 4) {
    if (data[at + 3] === 0) continue;
    const alpha = data[at + 3] * weight;
    sums[i] += data[at] * alpha;
    sums[i + 1] += data[at + 1] * alpha;
    sums[i + 2] += data[at + 2] * alpha;
    sums[i + 3] += alpha;
  }
}

/** Scales a row of premultiplied `sums` into packed colours, from `start` of `target` on. */
function scaleRow(sums: Float64Array, across: Taps, target: Int32Array, start: number): void {
  const { firsts, starts, weights } = across;
  for (let x = 0; x < firsts.length; x++) {
    let red = 0;
    let green = 0;
    let blue = 0;
    let alpha = 0;
    for (let tap = starts[x], i = (firsts[x] - firsts[0]) * 4; tap < starts[x + 1]; tap++, i += 4) {
      const weight = weights[tap];
      red += sums[i] * weight;
      green += sums[i + 1] * weight;
      blue += sums[i + 2] * weight;
      alpha += sums[i + 3] * weight;
    }
    const k = 1 / alpha;
    target[start + x] =
      alpha < 0.5
        ? 0
        : (red * k + 0.5) |
          ((green * k + 0.5) << 8) |
          ((blue * k + 0.5) << 16) |
          ((alpha + 0.5) << 24);
  }
}

/** The packed colours of the output pixels that the taps describe, row by row. */
export function resample({ width, data }: Image, across: Taps, down: Taps): Int32Array {
  const columns = across.firsts.length;
  const target = new Int32Array(columns * down.firsts.length);
  if (target.length === 0) return target;
  const left = across.firsts[0];
  const right = across.firsts[columns - 1] + across.starts[columns] - across.starts[columns - 1];
  const sums = new Float64Array((right - left) * 4);
  down.firsts.forEach((first, y) => {
    sums.fill(0);
    for (let tap = down.starts[y], row = first; tap < down.starts[y + 1]; tap++, row++) {
      addRow(sums, data, (row * width + left) * 4, down.weights[tap]);
    }
    scaleRow(sums, across, target, y * columns);
  });
  return target;
}

/** The packed colours of the whole pixels of `window`, when an image fills `box`. */
export function resampled(image: Image, box: Box, window: Box): Int32Array {
  const { width, height, sampling } = image;
  const [xs, ys] = [range(window.x, window.x + window.w), range(window.y, window.y + window.h)];
  return resample(
    image,
    tapsOf(xs, { at: box.x, length: box.w, count: width }, sampling),
    tapsOf(ys, { at: box.y, length: box.h, count: height }, sampling),
  );
}
