// A Grid as the symbols of a JPEG scan. The picture is cut into units of 16×16 pixels. Each is four
// blocks of brightness and two of colour, which has half the resolution ("4:2:0").
import { over, type Packed } from '../../color/packed';
import { scratch } from '../bytes';
import type { Grid } from '../grid';
import { dct, ZIGZAG, type Quantizer } from './dct';

// A token is a symbol, plus 256 times the number of its Huffman table, and above those its extra bits.
// The tables are for a block's mean (DC) and its other frequencies (AC), of brightness and then of colour.
export const KIND_BITS = 10;
const [AC, CHROMA] = [256, 512];
const [END_OF_BLOCK, SIXTEEN_ZEROS] = [0x00, 0xf0];

const WHITE = -1;
const [BLUE_BLOCK, RED_BLOCK] = [4 * 64, 5 * 64];

/** The unit that is being read: its six blocks, with samples from -128 to 127. */
const samples = new Float64Array(6 * 64);
/** Room for the frequencies of a block that are not 0, each times 64 plus its place in the zigzag. */
const found = new Int32Array(64);
const borrowTokens = scratch(Int32Array);

const onWhite = (color: Packed): Packed =>
  color >>> 24 === 255 ? color : over(WHITE, color, color >>> 24);

const luma = (color: Packed): number =>
  (19_595 * (color & 255) + 38_470 * ((color >> 8) & 255) + 7471 * ((color >> 16) & 255)) / 65_536 -
  128;

const round = (value: number): number => ((value + 4096.5) | 0) - 4096;

/** For each pixel along a side, its strip times `step`. The last goes on to the end of a unit. */
function stripsOf(starts: Int32Array, count: number, step: number): Int32Array {
  const strips = new Int32Array((starts[count] + 15) & ~15);
  for (let at = 0, strip = 0; at < strips.length; at++) {
    if (strip + 1 < count && at === starts[strip + 1]) strip++;
    strips[at] = strip * step;
  }
  return strips;
}

export class Scan {
  readonly tokens: Int32Array;
  count = 0;
  private readonly cells: Int32Array;
  /** The pixel at x, y is the cell numbered `rows[y] + columns[x]`. */
  private readonly columns: Int32Array;
  private readonly rows: Int32Array;
  /** The last block's mean for each of the three components. The next is written as a difference. */
  private readonly means = new Int32Array(3);

  /** The tokens are valid until the next Scan is made. */
  constructor(
    grid: Grid,
    private readonly quantizers: readonly Quantizer[],
  ) {
    this.cells = grid.cells;
    this.columns = stripsOf(grid.xs, grid.columns, 1);
    this.rows = stripsOf(grid.ys, grid.rows, grid.columns);
    this.tokens = borrowTokens(1.5 * this.columns.length * this.rows.length);
    for (let y = 0; y < grid.height; y += 16) {
      for (let x = 0; x < grid.width; x += 16) this.addUnit(x, y);
    }
  }

  private addUnit(x: number, y: number): void {
    const flat = this.isFlat(x, y);
    this.readSamples(x, y, flat ? 2 : 16);
    for (let block = 0; block < 6; block++) {
      const component = Math.max(0, block - 3);
      const table = component === 0 ? 0 : CHROMA;
      const { factors } = this.quantizers[Math.min(1, component)];
      if (flat) {
        this.addMean(component, table, 64 * samples[component && 64 * block] * factors[0]);
        this.tokens[this.count++] = table + AC + END_OF_BLOCK;
      } else {
        const frequencies = dct(samples, 64 * block);
        this.addMean(component, table, frequencies[0] * factors[0]);
        this.addFrequencies(table + AC, frequencies, factors);
      }
    }
  }

  private isFlat(x: number, y: number): boolean {
    const { cells, columns, rows } = this;
    const [first, last] = [columns[x], columns[x + 15]];
    const color = cells[rows[y] + first];
    for (let down = y; down < y + 16; down++) {
      if (down > y && rows[down] === rows[down - 1]) continue;
      for (let at = rows[down] + first, end = rows[down] + last; at <= end; at++) {
        if (cells[at] !== color) return false;
      }
    }
    return true;
  }

  /** Fills `samples` for a square of `side` pixels at a unit's corner, two by two. */
  private readSamples(x: number, y: number, side: number): void {
    const { cells, columns, rows } = this;
    for (let down = 0; down < side; down += 2) {
      const upper = rows[y + down];
      const lower = rows[y + down + 1];
      for (let across = 0; across < side; across += 2) {
        const left = columns[x + across];
        const right = columns[x + across + 1];
        const a = onWhite(cells[upper + left]);
        const b = onWhite(cells[upper + right]);
        const c = onWhite(cells[lower + left]);
        const d = onWhite(cells[lower + right]);
        const at = ((down & 8) << 4) | ((across & 8) << 3) | ((down & 7) << 3) | (across & 7);
        const brightness =
          (samples[at] = luma(a)) +
          (samples[at + 1] = luma(b)) +
          (samples[at + 8] = luma(c)) +
          (samples[at + 9] = luma(d)) +
          4 * 128;
        // The four reds and the four blues are summed at once.
        const sums = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff);
        const half = (down << 2) | (across >> 1);
        samples[BLUE_BLOCK + half] = ((sums >> 16) - brightness) * (1 / 4 / 1.772);
        samples[RED_BLOCK + half] = ((sums & 0xffff) - brightness) * (1 / 4 / 1.402);
      }
    }
  }

  private addMean(component: number, table: number, steps: number): void {
    const mean = round(steps);
    this.tokens[this.count++] = table + tokenOf(mean - this.means[component]);
    this.means[component] = mean;
  }

  /** Each frequency that is not 0 gets a symbol, which also says how many zeros came before it. */
  private addFrequencies(table: number, frequencies: Float64Array, factors: Float64Array): void {
    let foundCount = 0;
    for (let i = 1; i < 64; i++) {
      // Each is written down, but counted only if it is not 0. An `if` would be guessed wrongly too often.
      const value = round(frequencies[ZIGZAG[i]] * factors[i]);
      found[foundCount] = (value << 6) | i;
      foundCount += Number(value !== 0);
    }
    const { tokens } = this;
    let { count } = this;
    let last = 0;
    for (let i = 0; i < foundCount; i++) {
      let zeros = (found[i] & 63) - last - 1;
      for (; zeros > 15; zeros -= 16) tokens[count++] = table + SIXTEEN_ZEROS;
      tokens[count++] = table + (zeros << 4) + tokenOf(found[i] >> 6);
      last = found[i] & 63;
    }
    if (last < 63) tokens[count++] = table + END_OF_BLOCK;
    this.count = count;
  }
}

/** A number's symbol is its length in bits. Those bits follow, inverted if it is negative. */
function tokenOf(value: number): number {
  const sign = value >> 31;
  const length = 32 - Math.clz32((value ^ sign) - sign);
  return length | (((value + sign) & ((1 << length) - 1)) << KIND_BITS);
}
