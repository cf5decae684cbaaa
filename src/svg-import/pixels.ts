// The pixels that are computed here, because resvg gets them wrong: it does not average a bitmap
// that it shrinks, and it rounds the period of a pattern.
import { unpremultiply } from '../color/packed';
import { transformBox, IDENTITY, multiply, scaling, type Matrix } from '../geometry/matrix';
import type { Box } from '../geometry/plane';
import { imageOf, type Image } from '../image/image';
import { resampled } from '../image/resample';

const imageFrom = (colors: Int32Array, { w, h }: Box): Image =>
  imageOf(w, h, new Uint8ClampedArray(colors.buffer), 'smooth');

/** The image of premultiplied bytes that fill a box. */
export function straightImage(bytes: Uint8Array, box: Box): Image {
  const colors = new Int32Array(new Uint8Array(bytes).buffer);
  for (let i = 0; i < colors.length; i++) {
    if (colors[i] !== 0 && colors[i] >>> 24 !== 255) colors[i] = unpremultiply(colors[i]);
  }
  return imageFrom(colors, box);
}

/** A transform as two: one that scales and translates, then one that rotates, mirrors or skews. */
export function decomposed(matrix: Matrix): [axisAligned: Matrix, rotation: Matrix] {
  const [a, b, c, d] = matrix;
  if (a > 0 && d > 0 && Math.abs(b / a) + Math.abs(c / d) < 1e-6) return [matrix, IDENTITY];
  const [scaleX, scaleY] = [Math.hypot(a, b), Math.hypot(c, d)];
  return [scaling(scaleX, scaleY), multiply(matrix, scaling(1 / scaleX, 1 / scaleY))];
}

export const boxOfImage = ({ width, height }: Image, matrix: Matrix): Box =>
  transformBox(matrix, { x: 0, y: 0, w: width, h: height });

/** The whole pixels of `part`, when an image is scaled to fill `box`. */
export const scaledPart = (image: Image, box: Box, part: Box): Image =>
  imageFrom(resampled(image, box, part), part);

/** The whole pixels of `part`, filled with a repeating tile. `toTile` leads to the tile's pixels. */
export function repeated({ width, height, data }: Image, toTile: Matrix, part: Box): Image {
  const [a, b, c, d, e, f] = toTile;
  const bytes = new Uint8ClampedArray(part.w * part.h * 4);
  for (let y = part.y + 0.5, at = 0; y < part.y + part.h; y++) {
    for (let x = part.x + 0.5; x < part.x + part.w; x++, at += 4) {
      let u = a * x + c * y + e - 0.5;
      let v = b * x + d * y + f - 0.5;
      u -= width * Math.floor(u / width);
      v -= height * Math.floor(v / height);
      let [red, green, blue, alpha] = [0, 0, 0, 0];
      // Bilinear interpolation, weighted by alpha.
      for (let corner = 0; corner < 4; corner++) {
        const column = (u | 0) + (corner & 1);
        const row = (v | 0) + (corner >> 1);
        const from = 4 * ((row % height) * width + (column % width));
        const weight = (1 - Math.abs(column - u)) * (1 - Math.abs(row - v)) * data[from + 3];
        red += data[from] * weight;
        green += data[from + 1] * weight;
        blue += data[from + 2] * weight;
        alpha += weight;
      }
      bytes[at] = red / alpha;
      bytes[at + 1] = green / alpha;
      bytes[at + 2] = blue / alpha;
      bytes[at + 3] = alpha;
    }
  }
  return imageOf(part.w, part.h, bytes, 'smooth');
}
