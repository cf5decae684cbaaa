import type { Packed } from '../../color/packed';

/** A picture as packed colours, `width` to a row. */
export interface Picture {
  readonly pixels: Int32Array;
  readonly width: number;
}

/** A colour as a GIF can hold it: opaque from half alpha up, else transparent, which is 0. */
export const flattened = (color: Packed): Packed => (color < 0 ? color | 0xff000000 : 0);

/** A longer array that starts with the same numbers. */
export function grown(numbers: Int32Array, length: number): Int32Array {
  const longer = new Int32Array(length);
  longer.set(numbers);
  return longer;
}

/**
 * Some of a picture's pixels, in reading order, as runs that each lie within one row and hold one
 * value. A frame of a game changes few pixels, so all the work on it is done on these.
 */
export class Runs {
  count = 0;
  /** The number of each run's first pixel in the picture. */
  starts: Int32Array = new Int32Array(1024);
  lengths: Int32Array = new Int32Array(1024);
  values: Int32Array = new Int32Array(1024);

  clear(): void {
    this.count = 0;
  }

  add(start: number, length: number, value: number): void {
    const run = this.count++;
    if (run === this.starts.length) {
      this.starts = grown(this.starts, 2 * run);
      this.lengths = grown(this.lengths, 2 * run);
      this.values = grown(this.values, 2 * run);
    }
    this.starts[run] = start;
    this.lengths[run] = length;
    this.values[run] = value;
  }
}
