import { boolean, checked, fail, limit, list, number, array } from '../../check/expect';
import { optionsOf } from '../../check/options';
import { color } from '../../color/normal';
import { channels, pack, type Packed } from '../../color/packed';
import { clamp } from '../../geometry/plane';
import { computed, imageFrom, type Bytes, type Content } from '../../image/content';
import type { Pixels } from '../nodes';
import { checkNumbers } from './arguments';
import { pixels } from './shapes';

/** Which way a {@link gradient} runs. */
export interface GradientOptions {
  /**
   * The direction from the first colour to the last, in radians clockwise from the right. 0 by
   * default. The first and the last colour fall exactly on corners of the box, as in CSS.
   */
  readonly angle?: number | undefined;
  /** Runs outwards instead: from the middle of the box to the ellipse that touches its sides. */
  readonly radial?: boolean | undefined;
}

const MAX_COLORS = 1024;
/** The most pixels along a gradient that changes along one axis, and along one that changes along both. */
const [LONGEST_STRIP, LONGEST_SIDE] = [4096, 256];

/** The colour at `t`, from 0 to 1. Colours count by their alpha, so `transparent` adds no grey. */
function colorAt(stops: readonly number[][], t: number): Packed {
  const place = t * (stops.length - 1);
  const index = Math.floor(place);
  const [from, to] = [stops[index], stops[index + 1] ?? stops[index]];
  const [a, b] = [from[3] * (index + 1 - place), to[3] * (place - index)];
  if (a + b < 0.5) return 0;
  const mixed = (i: number): number => Math.round((from[i] * a + to[i] * b) / (a + b));
  return mixed(0) | (mixed(1) << 8) | (mixed(2) << 16) | (Math.round(a + b) << 24);
}

/** How many steps it takes from end to end, for none to change what shows by more than 1 of 255. */
function levelsOf(stops: readonly number[][]): number {
  let widest = 0;
  stops.slice(1).forEach((to, i) => {
    const from = stops[i];
    for (let channel = 0; channel < 3; channel++) {
      const overBlack = (to[channel] * to[3] - from[channel] * from[3]) / 255;
      widest = Math.max(widest, Math.abs(overBlack), Math.abs(overBlack - (to[3] - from[3])));
    }
  });
  return Math.ceil(widest) * (stops.length - 1);
}

/** The shares of a linear gradient's way that lie across and down its box. Their sizes add up to 1. */
type Slope = readonly [across: number, down: number];

function slopeOf(w: number, h: number, angle: number): Slope {
  const [across, down] = [(w / 2) * Math.cos(angle), (h / 2) * Math.sin(angle)];
  const way = Math.abs(across) + Math.abs(down);
  const share = (part: number): number => Math.round((part / way) * 1e6) / 1e6 || 0;
  return [share(across), share(down)];
}

/**
 * The smallest image in which neighbouring pixels differ by one level at most. Such an image needs no
 * smoothing, so it looks the same in every interpreter, and its flat blocks are quick to paint and
 * compress well. Only one that would be too large is made smaller and smoothed.
 */
function contentFor(colors: readonly string[], slope: Slope | undefined): Content {
  const stops = colors.map((hex) => channels(pack(hex)));
  const levels = levelsOf(stops);
  const wanted = (slope ?? [2, 2]).map((share) => Math.ceil(levels * Math.abs(share)) || 1);
  const longest = wanted.includes(1) ? LONGEST_STRIP : LONGEST_SIDE;
  const [width, height] = wanted.map((count) => Math.min(count, longest));

  function paint(): Bytes {
    const last = Math.max(1, 4 * levels);
    const ramp = new Int32Array(last + 1).map((_, i) => colorAt(stops, i / last));
    const packed = new Int32Array(width * height);
    for (let row = 0, at = 0; row < height; row++) {
      const y = (row + 0.5) / height - 0.5;
      for (let column = 0; column < width; column++) {
        const x = (column + 0.5) / width - 0.5;
        const t = slope ? 0.5 + x * slope[0] + y * slope[1] : 2 * Math.sqrt(x * x + y * y);
        packed[at++] = ramp[Math.round(clamp(t, 0, 1) * last)];
      }
    }
    return new Uint8ClampedArray(packed.buffer);
  }
  const sampling = Math.max(...wanted) > longest ? 'smooth' : undefined;
  const key = `gradient ${colors.join()} ${slope?.join() ?? 'radial'}`;
  return computed(key, { width, height, sampling }, paint);
}

/**
 * A box filled with `colors`, evenly spaced and blended, from left to right by default.
 *
 * @example
 * ```ts
 * gradient(0, 0, 1200, 630, ['indigo', 'tomato'], { angle: Math.PI / 2 });
 * ```
 */
export function gradient(
  x: number,
  y: number,
  w: number,
  h: number,
  colors: readonly string[],
  options: GradientOptions = {},
): Pixels {
  checkNumbers('gradient', { x, y, w, h });
  const stops = checked('INVALID_SCENE', () => {
    const count = array(colors, 'gradient colors').length;
    if (count === 0) fail('gradient colors', 'expected one colour at least, got none');
    limit(count, 'gradient colors', MAX_COLORS, 'colours');
    return list(colors, 'gradient colors', (css) => color(css, ''));
  });
  const slope = checked('INVALID_OPTION', () => {
    const { angle, radial } = optionsOf(options, ['angle', 'radial'], 'gradient options');
    const linear = slopeOf(Math.abs(w), Math.abs(h), number(angle ?? 0, 'gradient angle'));
    return boolean(radial ?? false, 'gradient radial') ? undefined : linear;
  });
  return pixels(x, y, w, h, imageFrom(contentFor(stops, slope)));
}
