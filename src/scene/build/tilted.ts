// The pixels of an image that is rotated by something other than quarter turns.
import { imageOf, type Image } from '../../image/image';
import { resized } from '../../image/resample';
import { pixelsAlong } from './density';

/** An image spread over `w` by `h` pixels, and turned about the middle of `width` by `height`. */
export interface Tilt {
  readonly cos: number;
  readonly sin: number;
  readonly w: number;
  readonly h: number;
  readonly width: number;
  readonly height: number;
}

/** Packed colours with a transparent pixel all round, which gives a turned image its smooth edge. */
function bordered(image: Image, columns: number, rows: number): Int32Array {
  const { data } = resized({ ...image, sampling: image.sampling ?? 'sharp' }, columns, rows);
  const inside = new Int32Array(data.buffer);
  const colors = new Int32Array((columns + 2) * (rows + 2));
  for (let y = 0; y < rows; y++) {
    colors.set(inside.subarray(y * columns, (y + 1) * columns), (y + 1) * (columns + 2) + 1);
  }
  return colors;
}

/** The colour between four pixels, `dx` and `dy` of the way from the first. Each counts by its alpha. */
function between(a: number, b: number, c: number, d: number, dx: number, dy: number): number {
  if (a === b && a === c && a === d) return a;
  const wa = (a >>> 24) * (1 - dx) * (1 - dy);
  const wb = (b >>> 24) * dx * (1 - dy);
  const wc = (c >>> 24) * (1 - dx) * dy;
  const wd = (d >>> 24) * dx * dy;
  const alpha = wa + wb + wc + wd;
  if (alpha < 0.5) return 0;
  let color = (alpha + 0.5) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const upper = ((a >> shift) & 255) * wa + ((b >> shift) & 255) * wb;
    const lower = ((c >> shift) & 255) * wc + ((d >> shift) & 255) * wd;
    color |= ((upper + lower) / alpha + 0.5) << shift;
  }
  return color;
}

/** An image turned by any angle. It is scaled first, so that pixel art keeps its squares. */
export function tilted(image: Image, { cos, sin, w, h, width, height }: Tilt): Image {
  const [columns, rows] = [pixelsAlong(w, 1), pixelsAlong(h, 1)];
  const source = bordered(image, columns, rows);
  const [stride, across, down] = [columns + 2, columns / w, rows / h];
  const target = new Int32Array(width * height);
  for (let row = 0, at = 0; row < height; row++) {
    const y = row + 0.5 - height / 2;
    for (let column = 0; column < width; column++, at++) {
      const x = column + 0.5 - width / 2;
      // Where this pixel's centre lies in the source, counted from the centre of the border's corner.
      const u = (x * cos + y * sin) * across + (columns + 1) / 2;
      const v = (y * cos - x * sin) * down + (rows + 1) / 2;
      if (!(u > 0 && v > 0 && u < columns + 1 && v < rows + 1)) continue;
      const i = (v | 0) * stride + (u | 0);
      const j = i + stride;
      target[at] = between(
        source[i],
        source[i + 1],
        source[j],
        source[j + 1],
        u - (u | 0),
        v - (v | 0),
      );
    }
  }
  return imageOf(width, height, new Uint8ClampedArray(target.buffer), 'smooth');
}
