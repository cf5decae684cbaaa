// Drawing an image that is rotated by something other than quarter turns.
import { inverse, type Matrix } from '../geometry/matrix';
import { clamp, type Box } from '../geometry/plane';
import { colorsOf, type Content } from './content';
import { shrunk } from './resample';

/** How much finer than the output an image is before it is rotated, which keeps it sharp. */
const OVERSAMPLING = 1.5;

/**
 * The colour between four pixels, `dx` and `dy` of the way from the first, with its alpha multiplied
 * by `coverage`. Each pixel counts by its alpha.
 */
function between(
  a: number,
  b: number,
  c: number,
  d: number,
  dx: number,
  dy: number,
  coverage: number,
): number {
  if (a === b && a === c && a === d && coverage === 1) return a;
  const wa = (a >>> 24) * (1 - dx) * (1 - dy);
  const wb = (b >>> 24) * dx * (1 - dy);
  const wc = (c >>> 24) * (1 - dx) * dy;
  const wd = (d >>> 24) * dx * dy;
  const alpha = wa + wb + wc + wd;
  if (alpha * coverage < 0.5) return 0;
  const k = 1 / alpha;
  let color = (alpha * coverage + 0.5) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const upper = ((a >> shift) & 255) * wa + ((b >> shift) & 255) * wb;
    const lower = ((c >> shift) & 255) * wc + ((d >> shift) & 255) * wd;
    color |= ((upper + lower) * k + 0.5) << shift;
  }
  return color;
}

/** How much of a pixel lies within a span of `length`, if its centre is at `place`. */
const inside = (place: number, length: number): number =>
  Math.min(length, place + 0.5) - Math.max(0, place - 0.5);

/** The packed colours of `window`, where `matrix` lays the image's unit square. */
export function rotated(image: Content, matrix: Matrix, window: Box): Int32Array {
  const [w, h] = [Math.hypot(matrix[0], matrix[1]), Math.hypot(matrix[2], matrix[3])];
  const bitmap = shrunk(image, OVERSAMPLING * w, OVERSAMPLING * h);
  const { width, height } = bitmap;
  const source = colorsOf(bitmap.data);
  const [a, b, c, d, e, f] = inverse(matrix);
  // The output's pixels between the bitmap's left and right edge, and between its top and bottom.
  const [across, down] = [1 / Math.hypot(a, c), 1 / Math.hypot(b, d)];
  // Enlarged pixel art keeps its squares, because its colours blend over one output pixel only.
  const isSharp = bitmap.sampling !== 'smooth';
  const steepX = isSharp ? Math.max(1, across / width) : 1;
  const steepY = isSharp ? Math.max(1, down / height) : 1;

  const target = new Int32Array(window.w * window.h);
  for (let row = 0, at = 0; row < window.h; row++) {
    const y = window.y + row + 0.5;
    for (let column = 0; column < window.w; column++, at++) {
      const x = window.x + column + 0.5;
      const u = a * x + c * y + e;
      const v = b * x + d * y + f;
      const coverageX = inside(u * across, across);
      const coverageY = inside(v * down, down);
      if (!(coverageX > 0 && coverageY > 0)) continue;
      const placeX = clamp(u * width - 0.5, 0, width - 1);
      const placeY = clamp(v * height - 0.5, 0, height - 1);
      const left = placeX | 0;
      const top = placeY | 0;
      const right = left < width - 1 ? 1 : 0;
      const upper = top * width + left;
      const lower = top < height - 1 ? upper + width : upper;
      const coverage = coverageX * coverageY;
      target[at] = between(
        source[upper],
        source[upper + right],
        source[lower],
        source[lower + right],
        clamp((placeX - left - 0.5) * steepX + 0.5, 0, 1),
        clamp((placeY - top - 0.5) * steepY + 0.5, 0, 1),
        coverage > 0.999 ? 1 : coverage,
      );
    }
  }
  return target;
}
