/** The most bytes in a run. */
export const LONGEST_RUN = 1 << 17;

/**
 * The bytes to compress, as runs. A run is one pixel many times over, or else a single byte, such as
 * the filter type before a row of a PNG. Nothing ever has to read the repeats within a run.
 */
export interface Runs {
  /** The bytes in a pixel: 1, 3 or 4. */
  readonly pixelBytes: number;
  /** The bytes in a row. */
  readonly stride: number;
  readonly count: number;
  /** Each run's pixel, with its first byte lowest. */
  readonly values: Int32Array;
  /** The offset of each run's first byte, and then the length of the whole. */
  readonly starts: Int32Array;
}
