import { ColorSet } from './color-set';
import { channelDistance } from './nearest';
import { flattened, grown, type Picture, type Runs } from './runs';

// Tells the flat-coloured regions of a picture from the steps of its gradients. A step may be just as
// even inside, but it borders on a colour that is nearly its own.

/** In pixels, each way. */
const SMALLEST_REGION = 3;
/** Neighbours that differ by no more than this in any channel belong to a gradient. */
const GRADIENT_STEP = 4;
const FADES = -Infinity;

/** How many pixels after the one at `from` have its colour, or FADES if a gradient ends them. */
function extent(pixels: Int32Array, from: number, step: number, most: number): number {
  const color = pixels[from];
  for (let count = 0, at = from + step; count < most; count++, at += step) {
    if (pixels[at] === color) continue;
    const fades =
      flattened(pixels[at]) !== 0 && channelDistance(pixels[at], color) <= GRADIENT_STEP;
    return fades ? FADES : count;
  }
  return most;
}

/** Whether the pixel numbered `at` lies in a patch of one colour that has sharp edges. */
function isInFlatRegion({ pixels, width }: Picture, at: number): boolean {
  const y = (at / width) | 0;
  const x = at - y * width;
  const left = extent(pixels, at, -1, x);
  if (left === FADES || left + 1 + extent(pixels, at, 1, width - 1 - x) < SMALLEST_REGION)
    return false;
  const rowsBelow = pixels.length / width - 1 - y;
  return (
    extent(pixels, at, -width, y) + 1 + extent(pixels, at, width, rowsBelow) >= SMALLEST_REGION
  );
}

/** A colour that covers this fraction of the picture counts as flat, whatever lies around it. */
const LARGE_FRACTION = 1 / 64;

/** The different colours that one frame sets. All arrays go by a colour's number in `set`. */
export class Histogram {
  readonly set = new ColorSet();
  /** In pixels. */
  areas: Int32Array = new Int32Array(256);
  /** The sum of `areas`. */
  area = 0;

  /** Counts the colours of `runs`, and replaces each by its number. */
  count({ count, lengths, values }: Runs): void {
    const { set } = this;
    this.areas.fill(0, 0, set.size);
    set.clear();
    this.area = 0;
    for (let run = 0; run < count; run++) {
      const number = set.add(values[run]);
      values[run] = number;
      if (number === this.areas.length) this.areas = grown(this.areas, 4 * number);
      this.areas[number] += lengths[run];
      this.area += lengths[run];
    }
  }

  /** 1 for each colour that is flat somewhere in the `runs` that were counted, else 0. */
  flatColors({ count, starts, values }: Runs, picture: Picture): Uint8Array {
    const { pixels, width } = picture;
    const flat = new Uint8Array(this.set.size);
    let nextNew = 0;
    for (let run = 0; run < count; run++) {
      const number = values[run];
      const at = starts[run];
      // It is enough to look at a colour where it is first met, and along the tops of its patches.
      const isFirst = number === nextNew;
      if (isFirst) nextNew++;
      const isTop = at < width || pixels[at - width] !== pixels[at];
      if (flat[number] === 1 || !(isFirst || isTop)) continue;
      const isLarge = this.areas[number] > pixels.length * LARGE_FRACTION;
      if (isLarge || isInFlatRegion(picture, at)) flat[number] = 1;
    }
    return flat;
  }
}
