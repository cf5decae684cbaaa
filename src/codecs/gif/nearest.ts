import type { Packed } from '../../color/packed';
import { blue, channelDistance, green, MOST_ERROR, red, squaredDistance } from './distance';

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

/**
 * Finds the nearest of some colours. Few of them can be the nearest to anything in one cell of the
 * colour cube, so those are listed when the cell is first asked about.
 */
export class NearestColors {
  private readonly candidates = new Map<number, Packed[]>();
  private readonly colors: Packed[];

  constructor(colors: Int32Array) {
    this.colors = Array.from(colors);
  }

  /** The colour nearest to `target` among those that may stand in for `color`, or 0 if none may. */
  find(target: Packed, color: Packed = target): Packed {
    const best = nearestOf(this.candidatesFor(target), target);
    if (best === 0 || channelDistance(best, color) <= MOST_ERROR) return best;
    return target === color ? this.searchAll(color) : this.find(color);
  }

  private candidatesFor(target: Packed): Packed[] {
    const known = this.candidates.get(cellOf(target));
    if (known) return known;
    const middle = middleOfCell(target);
    const least = squaredDistance(nearestOf(this.colors, middle), middle);
    const reach = (Math.sqrt(least) + 2 * CELL_RADIUS) ** 2;
    const listed = this.colors.filter((color) => squaredDistance(color, middle) <= reach);
    this.candidates.set(cellOf(target), listed);
    return listed;
  }

  /** For when the nearest colour is too far off in one channel. */
  private searchAll(color: Packed): Packed {
    const allowed = this.colors.filter((it) => channelDistance(it, color) <= MOST_ERROR);
    return nearestOf(allowed, color);
  }
}
