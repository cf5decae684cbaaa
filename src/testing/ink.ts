import { channels, packedAt, type Packed } from '../color/packed';
import { boxAround } from '../geometry/boxes';
import type { Box, Point } from '../geometry/plane';
import type { Image } from '../image/image';

/** Of 255. Fainter pixels than this are the fringe of anti-aliasing. */
const FAINTEST = 40;

/** The largest difference in one channel, of 255. A colour counts for less as it fades out. */
export function distance(one: Packed, other: Packed): number {
  const [a, b] = [channels(one), channels(other)];
  const colors = [0, 1, 2].map((i) => Math.abs(a[i] * a[3] - b[i] * b[3]) / 255);
  return Math.max(...colors, Math.abs(a[3] - b[3]));
}

export const colorAt = ({ width, data }: Image, { x, y }: Point): Packed =>
  packedAt(data, y * width + x);

/** The box around what differs from the top left pixel of `area`, and the colour that differs most. */
export function findInk(image: Image, area: Box): { box: Box; color: Packed } | undefined {
  const paper = colorAt(image, area);
  const inked: Point[] = [];
  let color = paper;
  for (let y = area.y; y < area.y + area.h; y++) {
    for (let x = area.x; x < area.x + area.w; x++) {
      const pixel = colorAt(image, { x, y });
      if (pixel === paper || distance(pixel, paper) < FAINTEST) continue;
      inked.push({ x, y }, { x: x + 1, y: y + 1 });
      if (distance(pixel, paper) > distance(color, paper)) color = pixel;
    }
  }
  return inked.length > 0 ? { box: boxAround(inked), color } : undefined;
}
