// A zlib stream (RFC 1950) written from runs. node:zlib must be handed every byte, and reading
// through a game picture's repeats took it longer than all the rest of the PNG path.
import { MAX_SIDE } from '../scene/limits';
import { BitWriter } from './bits';
import { LONGEST_MATCH, MATCH, SHORTEST_MATCH, writeBlock } from './deflate-block';

const BLOCK_TOKENS = 1 << 15;
const ADLER_BASE = 65_521;
const ZLIB_HEADER = 0x0178;

/** The block being gathered, with room for a row past its end. */
const tokens = new Uint16Array(BLOCK_TOKENS + 4 * MAX_SIDE + 4);

/** Adds the tokens for `count` copies of a pixel at `start`, and returns where they end. */
function addRun(start: number, pixel: number, pixelBytes: number, count: number): number {
  let at = start;
  tokens[at++] = pixel & 255;
  for (let i = 1; i < pixelBytes; i++) tokens[at++] = (pixel >> (8 * i)) & 255;
  let left = (count - 1) * pixelBytes;
  for (; left >= LONGEST_MATCH; left -= LONGEST_MATCH) tokens[at++] = MATCH + LONGEST_MATCH;
  if (left >= SHORTEST_MATCH) tokens[at++] = MATCH + left;
  else for (; left > 0; left--) tokens[at++] = tokens[start + Math.max(0, pixelBytes - left)];
  return at;
}

/** `addRun` for single bytes that need one match at most, with no branch for the processor to guess. */
function addShortRun(start: number, byte: number, count: number): number {
  const matches = (SHORTEST_MATCH - count) >> 31; // All ones, or all zeros.
  tokens[start] = tokens[start + 2] = byte;
  tokens[start + 1] = byte ^ ((byte ^ (MATCH + count - 1)) & matches);
  return start + count - ((count - 2) & matches);
}

/** Compresses the rows of a PNG: each a filter byte, then `width` pixels of one to four bytes. */
class RunDeflater {
  private readonly bits = new BitWriter();
  private width = 0;
  private pixelBytes = 0;
  private count = 0;
  /** The two sums of Adler-32. */
  private sum = 1;
  private sumOfSums = 0;

  begin(width: number, pixelBytes: number): void {
    this.width = width;
    this.pixelBytes = pixelBytes;
    this.count = this.sumOfSums = 0;
    this.sum = 1;
    this.bits.clear();
    this.bits.write(ZLIB_HEADER, 16);
  }

  /** A row of the runs numbered `from` up to `to`. A value's lowest byte is its pixel's first. */
  row(filter: number, values: Int32Array, ends: Uint16Array, from: number, to: number): void {
    const { width, pixelBytes } = this;
    let at = this.count;
    tokens[at++] = filter;
    // `total` is the sum of the row's bytes; `weighted` counts each once for every byte from it on.
    let total = filter;
    let weighted = filter * (width * pixelBytes + 1);
    for (let i = from, x = 0; i < to; x = ends[i++]) {
      const count = ends[i] - x;
      const pixel = values[i];
      at =
        pixelBytes === 1 && count <= LONGEST_MATCH
          ? addShortRun(at, pixel & 255, count)
          : addRun(at, pixel, pixelBytes, count);
      let pixelTotal = pixel & 255;
      let pixelWeighted = pixelTotal;
      for (let k = 1; k < pixelBytes; k++) pixelWeighted += pixelTotal += (pixel >> (8 * k)) & 255;
      const pixelsAfter = (count * (2 * (width - x) - count - 1)) >> 1;
      total += count * pixelTotal;
      weighted += count * pixelWeighted + pixelsAfter * pixelBytes * pixelTotal;
    }
    this.count = at;
    this.endRows(1, total, weighted);
  }

  zeroRows(filter: number, rows: number): void {
    for (let row = 0; row < rows; row++) {
      tokens[this.count] = filter;
      this.count = addRun(this.count + 1, 0, this.pixelBytes, this.width);
      if (this.count >= BLOCK_TOKENS) this.flush(false);
    }
    this.endRows(rows, filter, filter * (this.width * this.pixelBytes + 1));
  }

  /** The stream. It is a view of scratch space: copy it before starting another. */
  finish(): Uint8Array {
    this.flush(true);
    this.bits.align();
    for (const sum of [this.sumOfSums, this.sum])
      this.bits.write((sum >> 8) | ((sum & 255) << 8), 16);
    return this.bits.bytes();
  }

  /** Adds equal rows to the checksum. Every product here stays under 2^53. */
  private endRows(rows: number, total: number, weighted: number): void {
    const length = this.width * this.pixelBytes + 1;
    const sums = rows * (length * (this.sum + (total * (rows - 1)) / 2) + weighted);
    this.sumOfSums = modulo(this.sumOfSums + sums);
    this.sum = modulo(this.sum + rows * total);
    if (this.count >= BLOCK_TOKENS) this.flush(false);
  }

  private flush(last: boolean): void {
    writeBlock(this.bits, tokens, this.count, this.pixelBytes, last);
    this.count = 0;
  }
}

/** Quicker than `%`, which is a library call for large numbers. */
const modulo = (sum: number): number => (sum - Math.floor(sum / ADLER_BASE) * ADLER_BASE) | 0;

/** One for all streams: V8 throws away optimised code whenever the last object of a class dies. */
export const deflater = new RunDeflater();
