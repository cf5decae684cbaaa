import type { Packed } from '../../color/packed';
import { blue, channelDistance, green, MOST_ERROR, red, squaredDistance } from './distance';

/** The colour cube is cut into cells of 16 values a side. */
const cellOf = (color: Packed): number =>
  (red(color) >> 4) | ((green(color) >> 4) << 4) | ((blue(color) >> 4) << 8);
const middleOfCell = (color: Packed): Packed => (color & 0xf0f0f0) | 0x080808;
/** No colour of a cell is further than this from its middle. */
const CELL_RADIUS = 8 * Math.sqrt(3);

/**
 * Finds the nearest of some colours. Few of them can be the nearest to anything in one cell of the
 * colour cube, so those are listed when the cell is first asked about.
 */
export class NearestColors {
  private readonly candidates = new Map<number, Packed[]>();

  constructor(private readonly colors: Int32Array) {}

  /** The colour nearest to `target` among those that may stand in for `color`, or 0 if none may. */
  find(target: Packed, color: Packed = target): Packed {
    let best = 0;
    let least = Infinity;
    for (const candidate of this.candidatesFor(target)) {
      const distance = squaredDistance(candidate, target);
      if (distance >= least) continue;
      best = candidate;
      least = distance;
    }
    if (best === 0 || channelDistance(best, color) <= MOST_ERROR) return best;
    return target === color ? this.searchAll(color) : this.find(color);
  }

  private candidatesFor(target: Packed): Packed[] {
    const known = this.candidates.get(cellOf(target));
    if (known) return known;
    const middle = middleOfCell(target);
    let least = Infinity;
    for (const color of this.colors) least = Math.min(least, squaredDistance(color, middle));
    const reach = (Math.sqrt(least) + 2 * CELL_RADIUS) ** 2;
    const listed: Packed[] = [];
    for (const color of this.colors) if (squaredDistance(color, middle) <= reach) listed.push(color);
    this.candidates.set(cellOf(target), listed);
    return listed;
  }

  /** For when the nearest colour is too far off in one channel. */
  private searchAll(color: Packed): Packed {
    const allowed = this.colors.filter((it) => channelDistance(it, color) <= MOST_ERROR);
    return allowed.sort((a, b) => squaredDistance(a, color) - squaredDistance(b, color))[0] ?? 0;
  }
}
