// Guesses at an earlier run that the picture goes on from as it does from this one. A guess is the
// number of a run, or NONE. The matcher finds out how much is really shared.
import type { Runs } from './runs';

export const NONE = -1;

const MOST_HASH_BITS = 14;
const COLOR_HASH_BITS = 12;

const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 0x9e3779b1);

/** Each method remembers the run that it is asked about. It keeps its tables from one stream to the next. */
export class History {
  /** The last run that had each hash. */
  private readonly byRuns = new Int32Array(1 << MOST_HASH_BITS);
  /** The same for the colour of one run alone. */
  private readonly byColor = new Int32Array(1 << COLOR_HASH_BITS);
  private hashShift = 0;
  /** The run that lies one row above the last that was asked about. */
  private above = 0;

  clear({ count, pixelBytes }: Runs): void {
    const hashBits = Math.min(MOST_HASH_BITS, 33 - Math.clz32(count));
    this.byRuns.fill(0, 0, 1 << hashBits);
    if (pixelBytes > 1) this.byColor.fill(0);
    this.hashShift = 32 - hashBits;
    this.above = 0;
  }

  /** For a picture with a palette. Indices are few, so it takes four runs to tell one place from another. */
  sameIndices(values: Int32Array, starts: Int32Array, run: number): number {
    const indices =
      values[run] | (values[run + 1] << 8) | (values[run + 2] << 16) | (values[run + 3] << 24);
    const lengths =
      (starts[run + 2] - starts[run + 1]) ^ ((starts[run + 3] - starts[run + 2]) << 8);
    const slot = mix(mix(0, indices), lengths) >>> this.hashShift;
    const other = this.byRuns[slot];
    this.byRuns[slot] = run;
    return values[other] === values[run] && values[other + 1] === values[run + 1] ? other : NONE;
  }

  /** For a picture in RGB or RGBA: the same two colours in the row above, or else where they last were. */
  samePair(values: Int32Array, starts: Int32Array, run: number, stride: number): number {
    const value = values[run];
    const following = values[run + 1];
    const slot = mix(mix(0, value) >>> 3, following) >>> this.hashShift;
    const other = this.byRuns[slot];
    this.byRuns[slot] = run;
    let { above } = this;
    for (const end = starts[run + 1] - stride; starts[above + 1] < end;) above++;
    this.above = above;
    if (values[above] === value && values[above + 1] === following) return above;
    return values[other] === value && values[other + 1] === following ? other : NONE;
  }

  sameColor(values: Int32Array, run: number): number {
    const slot = mix(0, values[run]) >>> (32 - COLOR_HASH_BITS);
    const other = this.byColor[slot];
    this.byColor[slot] = run;
    return values[other] === values[run] && other < run ? other : NONE;
  }
}
