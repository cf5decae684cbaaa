// Finds the stand-in, or the mix of stand-ins, that looks most like a colour.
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
  const dr = red(a) - red(b);
  const dg = green(a) - green(b);
  const db = blue(a) - blue(b);
  return dr * dr + dg * dg + db * db;
}

/** The largest difference in one channel. */
export const channelDistance = (a: Packed, b: Packed): number =>
  Math.max(Math.abs(red(a) - red(b)), Math.abs(green(a) - green(b)), Math.abs(blue(a) - blue(b)));

/** The colour cube is cut into cells of 16 values a side. */
const cellOf = (color: Packed): number =>
  (red(color) >> 4) | ((green(color) >> 4) << 4) | ((blue(color) >> 4) << 8);
const middleOfCell = (color: Packed): Packed => (color & 0xf0f0f0) | 0x080808;
/** No colour of a cell is further than this from its middle. */
const CELL_RADIUS = 8 * Math.sqrt(3);

/** 0 if there are no colours. */
function nearestOf(colors: readonly Packed[], target: Packed): Packed {
  let best = 0;
  let least = Infinity;
  for (let i = 0; i < colors.length; i++) {
    const distance = squaredDistance(colors[i], target);
    if (distance >= least) continue;
    best = colors[i];
    least = distance;
  }
  return best;
}

/** From the middle of a cell to each colour of a table, while that cell's candidates are listed. */
const distances = /* @__PURE__ */ new Int32Array(256);

/**
 * Finds the nearest of up to 256 colours. Few of them can be the nearest to anything in one cell of the
 * colour cube, so those are listed when the cell is first asked about.
 */
export class NearestColors {
  private readonly candidates = new Map<number, Packed[]>();

  /** `colors` must not change while it is in use. */
  constructor(private readonly colors: Int32Array) {}

  /** The colour nearest to `target` among those that may stand in for `color`, or 0 if none may. */
  find(target: Packed, color: Packed = target): Packed {
    const best = nearestOf(this.candidatesFor(target), target);
    if (best === 0 || channelDistance(best, color) <= MAX_ERROR) return best;
    return target === color ? this.searchAll(color) : this.find(color);
  }

  private candidatesFor(target: Packed): Packed[] {
    const known = this.candidates.get(cellOf(target));
    if (known) return known;
    const middle = middleOfCell(target);
    const { colors } = this;
    let least = 1 << 20;
    for (let i = 0; i < colors.length; i++)
      least = Math.min(least, (distances[i] = squaredDistance(colors[i], middle)));
    const reach = (Math.sqrt(least) + 2 * CELL_RADIUS) ** 2;
    const listed: Packed[] = [];
    for (let i = 0; i < colors.length; i++) if (distances[i] <= reach) listed.push(colors[i]);
    this.candidates.set(cellOf(target), listed);
    return listed;
  }

  /** For when the nearest colour is too far off in one channel. */
  private searchAll(color: Packed): Packed {
    const { colors } = this;
    const allowed: Packed[] = [];
    for (let i = 0; i < colors.length; i++) {
      if (channelDistance(colors[i], color) <= MAX_ERROR) allowed.push(colors[i]);
    }
    return nearestOf(allowed, color);
  }
}

// Ordered dithering. A colour is shown as a mix of stand-ins, and a pixel's place alone decides which
// of them it gets. So a change in one part of a picture never disturbs another.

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
