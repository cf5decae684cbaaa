// Finds the substitute, or the mix of substitutes, that looks most like a colour.
import type { Packed } from '../../color/packed';
import { clamp } from '../../geometry/plane';

/** No channel of any pixel is ever shown further than this from its true value. */
export const MAX_ERROR = 32;

const red = (color: Packed): number => color & 255;
const green = (color: Packed): number => (color >> 8) & 255;
const blue = (color: Packed): number => (color >> 16) & 255;
export const opaque = (r: number, g: number, b: number): Packed =>
  r | (g << 8) | (b << 16) | 0xff000000;

export function squaredDistance(a: Packed, b: Packed): number {
  const dr = (a & 255) - (b & 255);
  const dg = ((a >> 8) & 255) - ((b >> 8) & 255);
  const db = ((a >> 16) & 255) - ((b >> 16) & 255);
  return Math.imul(dr, dr) + Math.imul(dg, dg) + Math.imul(db, db);
}

/** The largest difference in one channel. */
export const channelDistance = (a: Packed, b: Packed): number =>
  Math.max(Math.abs(red(a) - red(b)), Math.abs(green(a) - green(b)), Math.abs(blue(a) - blue(b)));

/** Colours are sorted by this weighted sum. It differs by at most √14 times their distance. */
const keyOf = (color: Packed): number => 2 * red(color) + 3 * green(color) + blue(color);
const MAX_KEY = 6 * 255;
/** The squared distance of colours that differ by MAX_ERROR in every channel. */
const MAX_DISTANCE = 3 * MAX_ERROR ** 2;

/** Finds the nearest of up to 256 colours. It searches outwards from those with about the same key. */
export class NearestColors {
  /** Each colour's key times 256 plus its index, in ascending order. */
  private readonly order: Int32Array;
  /** For each eighth key, the first position in `order` that has at least that key. */
  private readonly firsts = new Uint16Array((MAX_KEY >> 3) + 2);

  /** `colors` must not change while it is in use. */
  constructor(private readonly colors: Int32Array) {
    const order = colors.map((color, i) => (keyOf(color) << 8) | i).sort();
    for (let eighth = 0, at = 0; eighth < this.firsts.length; eighth++) {
      while (at < order.length && order[at] >> 11 < eighth) at++;
      this.firsts[eighth] = at;
    }
    this.order = order;
  }

  /** The nearest colour that may substitute for `color`, within a squared distance; 0 if there is none. */
  find(color: Packed, within: number = MAX_DISTANCE): Packed {
    const { colors, order } = this;
    const key = keyOf(color);
    const first = this.firsts[(key + 4) >> 3];
    let best = 0;
    let least = within + 1;
    for (let step = 1; step >= -1; step -= 2) {
      for (let at = step > 0 ? first : first - 1; at >= 0 && at < order.length; at += step) {
        const gap = Math.imul(step, (order[at] >> 8) - key);
        if (gap > 0 && Math.imul(gap, gap) >= Math.imul(14, least)) break;
        const other = colors[order[at] & 255];
        const distance = squaredDistance(other, color);
        if (distance >= least || channelDistance(other, color) > MAX_ERROR) continue;
        best = other;
        least = distance;
      }
    }
    return best;
  }
}

// Ordered dithering. A colour is shown as a mix of substitutes, and a pixel's position alone decides which
// of them it gets. So a change in one part of a picture never disturbs another.

/** The substitutes in a mix. Some may be the same. */
export const MIX_SIZE = 8;

/** A 4×4 Bayer matrix of eight levels, row by row. */
const PATTERN = [0, 4, 1, 5, 6, 2, 7, 3, 1, 5, 0, 4, 7, 3, 6, 2];

/** Which substitute of a mix the pixel at `x`, `y` gets. */
export const indexInMix = (x: number, y: number): number => PATTERN[4 * (y & 3) + (x & 3)];

/**
 * Fills the mix at `start` with substitutes whose mean is near `color`: each makes up for the error of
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
    const near = table.find(opaque(clamp(r, 0, 255), clamp(g, 0, 255), clamp(b, 0, 255)));
    const isAllowed = near !== 0 && channelDistance(near, color) <= MAX_ERROR;
    const substitute = isAllowed ? near : table.find(color);
    r += red(color) - red(substitute);
    g += green(color) - green(substitute);
    b += blue(color) - blue(substitute);
    let at = i;
    for (; at > start && mixes[at - 1] > substitute; at--) mixes[at] = mixes[at - 1];
    mixes[at] = substitute;
  }
}
