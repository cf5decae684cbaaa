// A Grid as the symbols of JPEG. The picture is cut into square units, each with two blocks of chroma.
// A unit of 8 pixels has one block of luma ("4:4:4"), and one of 16 has four ("4:2:0").
import { over, type Packed } from '../../color/packed';
import type { Box } from '../../geometry/plane';
import type { Grid } from '../grid';
import { transformer, ZIGZAG, type Quantizer } from './dct';

// A token is a symbol, plus 256 times the number of its Huffman table, and above those its extra bits.
// The tables are for a block's mean (DC) and its other frequencies (AC), of luma and then of chroma.
// A mean is written as its difference from the last, which may lie in another part of the picture. So
// within a part, its token is the number of its component, and above that the mean itself.
export const KIND_BITS = 10;
export const [AC, CHROMA] = [256, 512];
const [END_OF_BLOCK, SIXTEEN_ZEROS] = [0x00, 0xf0];

/** A part is a row of units, up to this many pixels wide. */
export const PART_WIDTH = 80;

/** The side of a unit, in pixels. */
export type Unit = 8 | 16;

/** The most tokens for so many pixels across and down. A block has at most one for each sample. */
export const maxTokens = (width: number, height: number, unit: Unit): number =>
  Math.ceil(width / unit) * Math.ceil(height / unit) * (unit * unit + 2 * 64);

/** A number's symbol is its length in bits. Those bits follow, inverted if it is negative. */
export function tokenOf(value: number): number {
  const sign = value >> 31;
  const length = 32 - Math.clz32((value ^ sign) - sign);
  return length | (((value + sign) & ((1 << length) - 1)) << KIND_BITS);
}

const onWhite = (color: Packed): Packed => over(-1, color, color >>> 24);

/** For each pixel along a side, its strip times `step`. The last extends to the end of a unit. */
function stripsOf(starts: Int32Array, count: number, step: number): Int32Array {
  const strips = new Int32Array((starts[count] + 15) & ~15);
  for (let at = 0, strip = 0; at < strips.length; at++) {
    if (strip + 1 < count && at === starts[strip + 1]) strip++;
    strips[at] = strip * step;
  }
  return strips;
}

/** The pixel at x, y is the cell numbered `rows[y] + columns[x]`. */
export interface Source {
  readonly cells: Int32Array;
  readonly columns: Int32Array;
  readonly rows: Int32Array;
  readonly unit: Unit;
  readonly quantizers: readonly Quantizer[];
}

export const sourceOf = (grid: Grid, unit: Unit, quantizers: readonly Quantizer[]): Source => ({
  cells: grid.cells,
  columns: stripsOf(grid.xs, grid.columns, 1),
  rows: stripsOf(grid.ys, grid.rows, grid.columns),
  unit,
  quantizers,
});

function isFlat({ cells, columns, rows, unit }: Source, x: number, y: number): boolean {
  const [first, last] = [columns[x], columns[x + unit - 1]];
  const color = cells[rows[y] + first];
  for (let down = y; down < y + unit; down++) {
    if (down > y && rows[down] === rows[down - 1]) continue;
    for (let at = rows[down] + first, end = rows[down] + last; at <= end; at++) {
      if (cells[at] !== color) return false;
    }
  }
  return true;
}

/** Returns a function that gives the tokens of a part. They are valid until its next call. */
export function partReader(): (source: Source, part: Box) => Int32Array {
  // Four blocks of luma, two of chroma and two for the transform. Luma is from 0, and chroma from -128.
  const [BLUE, RED, HALFWAY, FREQUENCIES] = [4 * 64, 5 * 64, 6 * 64, 7 * 64];
  const samples = new Float64Array(8 * 64);
  const transform = transformer(samples);
  const zigzag = Int32Array.from(ZIGZAG, (at) => FREQUENCIES + at);
  /** Those of luma, and then those of chroma. */
  const factors = new Float64Array(2 * 64);
  /** Room for the frequencies of a block that are not 0, each times 64 plus its zigzag position. */
  const found = new Int32Array(64);
  const tokens = new Int32Array(maxTokens(PART_WIDTH, 16, 16));

  const round = (value: number): number => (((value + 4096.5) | 0) - 4096) | 0;

  const luma = (color: Packed): number =>
    ((19_595 * (color & 255) + 38_470 * ((color >> 8) & 255) + 7471 * ((color >> 16) & 255)) | 0) *
    (1 / 65_536);

  /** Fills `samples` for a square of `side` pixels at a unit's corner. */
  function readFull({ cells, columns, rows }: Source, x: number, y: number, side: number): void {
    for (let down = 0; down < side; down++) {
      for (let across = 0; across < side; across++) {
        const cell = cells[(rows[y + down] + columns[x + across]) | 0];
        const color = cell >>> 24 === 255 ? cell : onWhite(cell);
        const at = 8 * down + across;
        samples[at] = luma(color);
        samples[BLUE + at] = (((color >> 16) & 255) - samples[at]) * (1 / 1.772);
        samples[RED + at] = ((color & 255) - samples[at]) * (1 / 1.402);
      }
    }
  }

  /** Fills `samples` for a unit of 16 pixels, with one sample of chroma for each square of 2×2 pixels. */
  function readSubsampled({ cells, columns, rows }: Source, x: number, y: number): void {
    for (let across = 0; across < 16; across += 2) {
      const left = columns[x + across];
      const right = columns[x + across + 1];
      for (let down = 0; down < 16; down += 2) {
        const upper = rows[y + down];
        const lower = rows[y + down + 1];
        let a = cells[(upper + left) | 0];
        let b = cells[(upper + right) | 0];
        let c = cells[(lower + left) | 0];
        let d = cells[(lower + right) | 0];
        if ((a & b & c & d) >>> 24 !== 255) {
          a = onWhite(a);
          b = onWhite(b);
          c = onWhite(c);
          d = onWhite(d);
        }
        const at = ((down & 8) << 4) | ((across & 8) << 3) | ((down & 7) << 3) | (across & 7);
        samples[at] = luma(a);
        samples[at + 1] = luma(b);
        samples[at + 8] = luma(c);
        samples[at + 9] = luma(d);
        const lumaSum = samples[at] + samples[at + 1] + samples[at + 8] + samples[at + 9];
        // The four reds and the four blues are summed at once.
        const sums = ((a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff)) | 0;
        const half = (down << 2) | (across >> 1);
        samples[BLUE + half] = ((sums >> 16) - lumaSum) * (1 / 4 / 1.772);
        samples[RED + half] = ((sums & 0xffff) - lumaSum) * (1 / 4 / 1.402);
      }
    }
  }

  /** Fills `found` by the factors from `first` on, and returns how many there are. */
  function quantize(first: number): number {
    let count = 0;
    for (let i = 1; i < 64; i++) {
      // Each is stored, but counted only if it is not 0. A branch would be mispredicted.
      const value = round(samples[zigzag[i]] * factors[first | i]);
      found[count] = (value << 6) | i;
      count = (count + Number(value !== 0)) | 0;
    }
    return count;
  }

  // Each of these adds tokens to the `count` that there are, and returns the new count.

  /** Each frequency that is not 0 gets a symbol, which also says how many zeros came before it. */
  function addFrequencies(count: number, table: number, foundCount: number): number {
    let added = count;
    let last = 0;
    for (let i = 0; i < foundCount; i++) {
      let zeros = (found[i] & 63) - last - 1;
      for (; zeros > 15; zeros -= 16) tokens[added++] = table + SIXTEEN_ZEROS;
      tokens[added++] = table | (zeros << 4) | tokenOf(found[i] >> 6);
      last = found[i] & 63;
    }
    if (last < 63) tokens[added++] = table + END_OF_BLOCK;
    return added;
  }

  function addUnit(count: number, source: Source, x: number, y: number): number {
    const { unit } = source;
    const flat = isFlat(source, x, y);
    if (flat) readFull(source, x, y, 1);
    else if (unit === 8) readFull(source, x, y, unit);
    else readSubsampled(source, x, y);
    let added = count;
    for (let block = 0; block < 6; block++) {
      const isUnusedLuma = unit === 8 && block > 0 && block < 4;
      if (isUnusedLuma) continue;
      const component = Math.max(0, block - 3);
      const first = component === 0 ? 0 : 64;
      if (!flat) {
        transform(64 * block, HALFWAY);
        transform(HALFWAY, FREQUENCIES);
      }
      const sum = flat ? 64 * samples[component === 0 ? 0 : 64 * block] : samples[FREQUENCIES];
      const mean = round((component === 0 ? sum - 64 * 128 : sum) * factors[first]);
      tokens[added] = component | (mean << KIND_BITS);
      const table = component === 0 ? AC : AC + CHROMA;
      added = addFrequencies(added + 1, table, flat ? 0 : quantize(first));
    }
    return added;
  }

  return (source, { x, y, w }) => {
    source.quantizers.forEach((it, i) => factors.set(it.factors, 64 * i));
    let count = 0;
    for (let left = x; left < x + w; left += source.unit) count = addUnit(count, source, left, y);
    return tokens.subarray(0, count);
  };
}
