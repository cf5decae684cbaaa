// Scaling along one direction: which pixels of an image make up each pixel of the output.
import { clamp } from '../geometry/plane';
import { nearest, type Sampling } from './image';

/** An image's `count` pixels along one direction, spread over `length` output pixels from `at`. */
export interface Spread {
  readonly at: number;
  readonly length: number;
  readonly count: number;
}

/** For each output pixel, a weighted run of the image's pixels. The weights of a run add up to 1. */
export interface Taps {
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
