// Ordered dithering. A colour is shown as a mix of stand-ins, and a pixel's place alone decides which
// of them it gets. So a change in one part of a picture never disturbs another.
import type { Packed } from '../../color/packed';
import { clamp } from '../../geometry/clamp';
import { blue, green, opaque, red } from './distance';
import type { NearestColors } from './nearest';

/** The stand-ins in a mix. Some may be the same. */
export const MIX_SIZE = 8;

/** A 4×4 Bayer matrix of eight levels, row by row. */
const PATTERN = [0, 4, 1, 5, 6, 2, 7, 3, 1, 5, 0, 4, 7, 3, 6, 2];

/** Which stand-in of a mix the pixel at `x`, `y` gets. */
export const placeInMix = (x: number, y: number): number => PATTERN[4 * (y & 3) + (x & 3)];

/**
 * Fills the mix at `start` with stand-ins whose mean is near `color`: each makes up for the error of
 * those before it. They are sorted, so that the pattern spreads equal ones evenly.
 */
export function fillMix(
  mixes: Int32Array,
  start: number,
  color: Packed,
  table: NearestColors,
): void {
  let r = red(color);
  let g = green(color);
  let b = blue(color);
  for (let i = start; i < start + MIX_SIZE; i++) {
    const standIn = table.find(opaque(clamp(r, 0, 255), clamp(g, 0, 255), clamp(b, 0, 255)), color);
    r += red(color) - red(standIn);
    g += green(color) - green(standIn);
    b += blue(color) - blue(standIn);
    let at = i;
    for (; at > start && mixes[at - 1] > standIn; at--) mixes[at] = mixes[at - 1];
    mixes[at] = standIn;
  }
}
