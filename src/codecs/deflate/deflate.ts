// A zlib stream (RFC 1950) written from runs. node:zlib must be handed every byte, and reading
// through a game picture's repeats took it longer than all the rest of the PNG path.
import { MAX_SIDE } from '../../check/limits';
import { ADLER_BASE } from '../png/chunks';
import { BitWriter } from './bits';
import { LONGEST_MATCH, MATCH, SHORTEST_MATCH, writeBlock } from './block';

const BLOCK_TOKENS = 1 << 15;
const ZLIB_HEADER = 0x0178;

/** The block being gathered, with room for a row past its end. */
const tokens = new Uint16Array(BLOCK_TOKENS + 4 * MAX_SIDE + 4);

/** For the checksum: the sum of a row's bytes, and that sum with each counted once for every byte from it on. */
const sums = new Float64Array(2);
const TOTAL = 0;
const WEIGHTED = 1;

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

/** Adds a row's tokens at `start` and its bytes to `sums`, and returns where the tokens end. */
function addPixelRuns(
  start: number,
  values: Int32Array,
  ends: Uint16Array,
  from: number,
  to: number,
  pixelBytes: number,
): number {
  const width = ends[to - 1];
  let at = start;
  for (let i = from, x = 0; i < to; x = ends[i++]) {
    const count = ends[i] - x;
    const pixel = values[i];
    at = addRun(at, pixel, pixelBytes, count);
    let total = 0;
    let weighted = 0;
    for (let k = 0; k < pixelBytes; k++) weighted += total += (pixel >> (8 * k)) & 255;
    const pixelsAfter = (count * (2 * (width - x) - count - 1)) >> 1;
    sums[TOTAL] += count * total;
    sums[WEIGHTED] += count * weighted + pixelsAfter * pixelBytes * total;
  }
  return at;
}

/** `addPixelRuns` for one byte a pixel, with no branch on a run's length for the processor to guess. */
function addByteRuns(
  start: number,
  values: Int32Array,
  ends: Uint16Array,
  from: number,
  to: number,
): number {
  const twiceWidth = 2 * ends[to - 1] + 1;
  let at = start;
  let total = 0;
  let twiceWeighted = 0;
  for (let i = from, x = 0; i < to; i++) {
    const end = ends[i];
    const count = end - x;
    const byte = values[i] & 255;
    total += count * byte;
    twiceWeighted += count * byte * (twiceWidth - x - end);
    x = end;
    if (count > LONGEST_MATCH) {
      at = addRun(at, byte, 1, count);
      continue;
    }
    const matches = (SHORTEST_MATCH - count) >> 31; // All ones, or all zeros.
    tokens[at] = tokens[at + 2] = byte;
    tokens[at + 1] = byte ^ ((byte ^ (MATCH + count - 1)) & matches);
    at += count - ((count - 2) & matches);
  }
  sums[TOTAL] += total;
  sums[WEIGHTED] += twiceWeighted / 2;
  return at;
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
    tokens[this.count++] = filter;
    sums[TOTAL] = filter;
    sums[WEIGHTED] = filter * (this.width * this.pixelBytes + 1);
    this.count =
      this.pixelBytes === 1
        ? addByteRuns(this.count, values, ends, from, to)
        : addPixelRuns(this.count, values, ends, from, to, this.pixelBytes);
    this.endRows(1, sums[TOTAL], sums[WEIGHTED]);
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
    const added = rows * (length * (this.sum + (total * (rows - 1)) / 2) + weighted);
    this.sumOfSums = modulo(this.sumOfSums + added);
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
