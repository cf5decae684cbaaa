// A Gradient as an image, and as the stops that SVG and a canvas take.
import { channels, mixed, pack, unpack, type Packed } from '../color/packed';
import { clamp, type Point } from '../geometry/plane';
import { bytesOfColors, Content } from '../image/content';
import type { Gradient } from '../scene/nodes';

/** The most pixels along a gradient that changes along one axis, and along one that changes along both. */
const [LONGEST_STRIP, LONGEST_SIDE] = [4096, 256];

/** The colour at `t`, from 0 to 1. */
function colorAt(colors: readonly Packed[], t: number): Packed {
  const place = t * (colors.length - 1);
  const index = Math.floor(place);
  return mixed(colors[index], colors[index + 1] ?? colors[index], place - index);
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

/** The fractions of a linear gradient's length that lie across and down its box. Their sizes add up to 1. */
function slopeOf({ w, h, angle }: Gradient): Point {
  const [across, down] = [(w / 2) * Math.cos(angle), (h / 2) * Math.sin(angle)];
  const length = Math.abs(across) + Math.abs(down);
  const fraction = (part: number): number => Math.round((part / length) * 1e6) / 1e6 || 0;
  return { x: fraction(across), y: fraction(down) };
}

/** Gradients with one key look the same within their boxes. */
export function gradientKey(gradient: Gradient): string {
  const { x, y } = slopeOf(gradient);
  return `${gradient.colors.join()} ${gradient.radial ? 'radial' : `${x} ${y}`}`;
}

/** The side of an image that has all the detail which a box in output pixels can show. Similar sizes share one. */
export const gradientSide = ({ w, h }: Gradient): number =>
  clamp(2 ** Math.ceil(Math.log2(Math.max(w, h))), 64, LONGEST_SIDE);

/**
 * The smallest image in which neighbouring pixels differ by one level at most. Such an image needs no
 * smoothing, and its flat blocks are quick to paint and compress well. Only one that would be too
 * large is made smaller and smoothed.
 */
export function gradientImage(gradient: Gradient, longestSide = LONGEST_SIDE): Content {
  const colors = gradient.colors.map(pack);
  const levels = levelsOf(colors.map(channels));
  const { radial } = gradient;
  const slope = radial ? { x: 2, y: 2 } : slopeOf(gradient);
  const wanted = [slope.x, slope.y].map((part) => Math.ceil(levels * Math.abs(part)) || 1);
  const longest = wanted.includes(1) ? LONGEST_STRIP : longestSide;
  const [width, height] = wanted.map((count) => Math.min(count, longest));

  const last = clamp(4 * levels, 1, 4 * LONGEST_STRIP);
  const ramp = new Int32Array(last + 1).map((_, i) => colorAt(colors, i / last));
  const pixels = new Int32Array(width * height);
  for (let row = 0, at = 0; row < height; row++) {
    const y = (row + 0.5) / height - 0.5;
    for (let column = 0; column < width; column++) {
      const x = (column + 0.5) / width - 0.5;
      const t = radial ? 2 * Math.sqrt(x * x + y * y) : 0.5 + x * slope.x + y * slope.y;
      pixels[at++] = ramp[Math.round(clamp(t, 0, 1) * last)];
    }
  }
  const sampling = Math.max(...wanted) > longest ? 'smooth' : undefined;
  return new Content({ width, height, sampling }, bytesOfColors(pixels));
}

/** Where a linear gradient starts and ends, in the unit square of its box. */
export function lineOf(gradient: Gradient): [x1: number, y1: number, x2: number, y2: number] {
  const { x, y } = slopeOf(gradient);
  const half = 0.5 / (x * x + y * y);
  return [0.5 - x * half, 0.5 - y * half, 0.5 + x * half, 0.5 + y * half];
}

/** SVG and a canvas blend colour and alpha separately, so this many stops join two colours whose alphas differ. */
const FINE_STOPS = 16;

/** Evenly spaced colours that look right however colour and alpha are blended between them. */
export function straightColors({ colors }: Gradient): readonly string[] {
  const packed = colors.map(pack);
  if (packed.every((it) => it >>> 24 === packed[0] >>> 24)) return colors;
  const last = FINE_STOPS * (colors.length - 1);
  return Array.from({ length: last + 1 }, (_, i) =>
    unpack(colorAt(packed, clamp(i / last, 1e-9, 1 - 1e-9))),
  );
}

export function stopsOf({ colors }: Gradient): [offset: number, color: string][] {
  const stops: [number, string][] = [[0, colors[0]]];
  for (let i = 1; i < colors.length; i++) {
    const [from, to] = [pack(colors[i - 1]), pack(colors[i])];
    const count = from >>> 24 === to >>> 24 ? 1 : FINE_STOPS;
    for (let step = count > 1 ? 0 : 1; step <= count; step++) {
      // Just inside its ends, a blend towards a transparent colour has the hue of the other one.
      const color = mixed(from, to, clamp(step / count, 1e-6, 1 - 1e-6));
      stops.push([(i - 1 + step / count) / (colors.length - 1), unpack(color)]);
    }
  }
  return stops;
}
