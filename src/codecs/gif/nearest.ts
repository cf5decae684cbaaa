import type { Packed } from '../../color/packed';
import { blue, channelDistance, green, MOST_ERROR, red, squaredDistance } from './distance';

const BRIGHTEST = 3 * 255;

const brightnessOf = (color: Packed): number => red(color) + green(color) + blue(color);

/**
 * Finds the nearest of some colours. They are sorted by brightness, and the search goes outwards
 * from that of the target until the difference in brightness alone rules out the rest.
 */
export class NearestColors {
  private readonly colors: Int32Array;
  private readonly brightness: Int32Array;
  /** For each brightness, the first colour that is at least so bright. */
  private readonly firsts = new Uint16Array(BRIGHTEST + 1);

  /** Transparent, if it is among `colors`, is left out. */
  constructor(colors: Int32Array) {
    this.colors = colors.filter((it) => it !== 0).sort((a, b) => brightnessOf(a) - brightnessOf(b));
    this.brightness = this.colors.map(brightnessOf);
    for (let level = 0, first = 0; level <= BRIGHTEST; level++) {
      while (first < this.colors.length && this.brightness[first] < level) first++;
      this.firsts[level] = first;
    }
  }

  /**
   * The colour nearest to `target` that may stand in for `color`, and whose squared distance is
   * under `within`. It is 0 if there is none.
   */
  find(target: Packed, color: Packed = target, within = 1 << 20): Packed {
    const { colors, brightness } = this;
    const level = brightnessOf(target);
    let best = 0;
    let least = within;
    let up = this.firsts[level];
    let down = up - 1;
    while (up < colors.length || down >= 0) {
      const goesUp =
        down < 0 || (up < colors.length && brightness[up] - level < level - brightness[down]);
      const i = goesUp ? up++ : down--;
      const gap = brightness[i] - level;
      if (gap * gap >= 3 * least) break;
      const distance = squaredDistance(colors[i], target);
      if (distance >= least || channelDistance(colors[i], color) > MOST_ERROR) continue;
      best = colors[i];
      least = distance;
    }
    return best;
  }
}
