// Scaling an image. Colours are weighted by their alpha, so that the unseen colour of a transparent
// pixel leaves no fringe.
import { packedAt } from '../color/packed';
import { contains } from '../geometry/boxes';
import { clamp, type Box } from '../geometry/plane';
import { bytesOfColors, type Content } from './content';
import { nearest, type Image, type Sampling } from './image';

/** An image's `count` pixels along one direction, spread over `length` output pixels from `at`. */
interface Spread {
  readonly at: number;
  readonly length: number;
  readonly count: number;
}

/** For each output pixel, a weighted run of the image's pixels. The weights of a run add up to 1. */
interface Taps {
  /** The image's pixel at which each run starts. */
  readonly firsts: readonly number[];
  /** Where each run starts in `weights`, and then where the last one ends. */
  readonly starts: readonly number[];
  readonly weights: readonly number[];
}

/** Adds the weights for one output pixel, and returns the image's pixel that the first belongs to. */
type Filter = (pixel: number, spread: Spread, weights: number[]) => number;

/** Each of the image's pixels counts by how much of the output pixel it covers. */
const average: Filter = (pixel, { at, length, count }, weights) => {
  const from = clamp(((pixel - at) * count) / length, 0, count);
  const to = clamp(((pixel + 1 - at) * count) / length, 0, count);
  const first = Math.min(count - 1, Math.floor(from));
  if (to <= first + 1) weights.push(1);
  else {
    for (let i = first; i < to; i++) {
      weights.push((Math.min(to, i + 1) - Math.max(from, i)) / (to - from));
    }
  }
  return first;
};

/** Blends the two pixels whose centres are nearest. Beyond the outermost centres it is flat. */
const blend: Filter = (pixel, { at, length, count }, weights) => {
  const place = clamp(((pixel + 0.5 - at) * count) / length - 0.5, 0, count - 1);
  const first = Math.floor(place);
  weights.push(1 - (place - first));
  if (place > first) weights.push(place - first);
  return first;
};

const pick: Filter = (pixel, { at, length, count }, weights) => {
  weights.push(1);
  return nearest(pixel + 0.5 - at, length, count);
};

function filterFor({ length, count }: Spread, sampling: Sampling | undefined): Filter {
  if (length < count) return average;
  return sampling === 'smooth' ? blend : pick;
}

/** The taps of the output pixels at the given places, which must be in rising order. */
export function tapsOf(
  pixels: readonly number[],
  spread: Spread,
  sampling: Sampling | undefined,
): Taps {
  const filter = filterFor(spread, sampling);
  const starts = [0];
  const weights: number[] = [];
  const firsts = pixels.map((pixel) => {
    const first = filter(pixel, spread, weights);
    starts.push(weights.length);
    return first;
  });
  return { firsts, starts, weights };
}

/** The whole numbers from `from` up to `to`. */
export function range(from: number, to: number): number[] {
  const numbers = [];
  for (let i = from; i < to; i++) numbers.push(i);
  return numbers;
}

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

/** A part of an image as it is. As in a scaled one, what is transparent keeps no colour. */
function copied({ width, data }: Image, { x, y, w, h }: Box): Int32Array {
  const target = new Int32Array(w * h);
  for (let row = 0, at = 0; row < h; row++) {
    for (let from = (y + row) * width + x, end = at + w; at < end; at++, from++) {
      if (data[4 * from + 3] > 0) target[at] = packedAt(data, from);
    }
  }
  return target;
}

/** The packed colours of the whole pixels of `window`, when an image fills `box`. */
export function resampled(image: Image, box: Box, window: Box): Int32Array {
  const { width, height, sampling } = image;
  const own = { x: Math.round(box.x), y: Math.round(box.y), w: width, h: height };
  // The margin overlooks the noise of arithmetic.
  const offBy = Math.hypot(box.x - own.x, box.y - own.y, box.w - width, box.h - height);
  if (offBy < 1e-3 && contains(own, window)) {
    return copied(image, { ...window, x: window.x - own.x, y: window.y - own.y });
  }
  const [xs, ys] = [range(window.x, window.x + window.w), range(window.y, window.y + window.h)];
  return resample(
    image,
    tapsOf(xs, { at: box.x, length: box.w, count: width }, sampling),
    tapsOf(ys, { at: box.y, length: box.h, count: height }, sampling),
  );
}

/** An image that is no larger than `w` by `h` pixels, rounded up. Other renderers shrink by skipping pixels. */
export function shrunk(image: Content, w: number, h: number): Content {
  const width = clamp(Math.ceil(w - 0.05), 1, image.width);
  const height = clamp(Math.ceil(h - 0.05), 1, image.height);
  if (width === image.width && height === image.height) return image;
  return image.variant(`${width}×${height}`, () => {
    const box = { x: 0, y: 0, w: width, h: height };
    const data = bytesOfColors(resampled(image, box, box));
    return { width, height, sampling: image.sampling, data };
  });
}

/** The effort of scaling the part `shown` of an image that fills `box`, in painted pixels. */
export function scalingCost({ width, height }: Image, box: Box, shown = box): number {
  // Along a side of one pixel there is only one colour to work out.
  const along = (count: number, length: number, part: number): number =>
    count === 1 ? 1 : Math.min((part + 1) * Math.max(1, count / length), Math.max(count, part + 1));
  const [across, down] = [along(width, box.w, shown.w), along(height, box.h, shown.h)];
  // Rows are added up first, over the columns that are read, and then each sum is scaled across.
  const columns = Math.min(across, ((shown.w + 1) * width) / box.w + 2);
  return 2000 + 4 * Math.max(columns * down, across * Math.min(down, shown.h + 1));
}
