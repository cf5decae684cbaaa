// How far apart two opaque colours are.
import type { Packed } from '../../color/packed';

/** No channel of any pixel is ever shown further than this from its true value. */
export const MOST_ERROR = 32;

export const red = (color: Packed): number => color & 255;
export const green = (color: Packed): number => (color >> 8) & 255;
export const blue = (color: Packed): number => (color >> 16) & 255;
export const opaque = (r: number, g: number, b: number): Packed =>
  r | (g << 8) | (b << 16) | 0xff000000;

export function squaredDistance(a: Packed, b: Packed): number {
  const dr = red(a) - red(b);
  const dg = green(a) - green(b);
  const db = blue(a) - blue(b);
  return dr * dr + dg * dg + db * db;
}

/** The largest difference in one channel. */
export const channelDistance = (a: Packed, b: Packed): number =>
  Math.max(Math.abs(red(a) - red(b)), Math.abs(green(a) - green(b)), Math.abs(blue(a) - blue(b)));
