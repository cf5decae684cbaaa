// Images for the tests of sampling, and what they should look like when scaled.
import type { Image } from 'sceneprint';
import { crop } from 'sceneprint/image';

export function imageFrom(
  width: number,
  height: number,
  colorAt: (x: number, y: number) => number[],
  sampling?: Image['sampling'],
) {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let i = 0; i < width * height; i++)
    data.set(colorAt(i % width, Math.floor(i / width)), i * 4);
  return { width, height, data, sampling };
}

/** The same pixels as an image that the library made, and so may cache. */
export const made = (image: Image) => crop(image, { x: 0, y: 0, w: image.width, h: image.height });

/** A white ring 3 px thick, around fine stripes, on black. */
export const ringAvatar = (sampling?: Image['sampling']) =>
  imageFrom(
    512,
    512,
    (x, y) => {
      const r = Math.hypot(x - 255.5, y - 255.5);
      return Math.abs(r - 230) < 1.5 || (r < 150 && x % 4 < 2)
        ? [255, 255, 255, 255]
        : [0, 0, 0, 255];
    },
    sampling,
  );

/** Opaque bricks of 8×4 px, with mortar of 1 px. */
export const bricks = (sampling?: Image['sampling']) =>
  imageFrom(
    16,
    16,
    (x, y) => (y % 4 === 0 || (x + (y & 4)) % 8 === 0 ? [200, 200, 190, 255] : [150, 60, 40, 255]),
    sampling,
  );

/** The average of each output pixel's area, worked out the slow way from points spread evenly over it. */
export function areaAverage(image: Image, width: number, height: number) {
  const gcd = (a: number, b: number) => (b ? gcd(b, a % b) : a);
  const [across, down] = [
    image.width / gcd(image.width, width),
    image.height / gcd(image.height, height),
  ];
  return imageFrom(width, height, (x, y) => {
    const sum = [0, 0, 0, 0];
    for (let i = 0; i < across * down; i++) {
      const column = Math.floor(((x + ((i % across) + 0.5) / across) * image.width) / width);
      const row = Math.floor(((y + (Math.floor(i / across) + 0.5) / down) * image.height) / height);
      const at = (row * image.width + column) * 4;
      for (let c = 0; c < 4; c++) sum[c] += image.data[at + 3] * (c < 3 ? image.data[at + c] : 1);
    }
    return sum.map((it, c) => it / (c < 3 ? sum[3] : across * down));
  });
}
