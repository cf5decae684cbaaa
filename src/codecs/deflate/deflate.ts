// A zlib stream (RFC 1950) written from runs. A general library must be handed every byte, and reading
// through a game picture's repeats takes it longer than all the rest of the way from a Scene to a PNG.
import { BitWriter } from '../bits';
import { BlockWriter } from './block';
import { Matcher, type Runs } from './matcher';

// The Adler-32 checksum that ends a zlib stream (RFC 1950), taken a run at a time. It is two sums: that
// of all the bytes, and that of the first sum as it stood after each byte.

const BASE = 65_521;
/** The sums are reduced when the first passes this, which keeps the second exact in a double. */
const LARGEST_SUM = 1 << 23;

/** The sum of a pixel's bytes. */
const totalOf = (pixel: number, pixelBytes: number): number =>
  (pixel & 255) +
  ((pixel >> 8) & 255) +
  ((pixel >> 16) & 255) +
  (pixelBytes === 4 ? pixel >>> 24 : 0);

function adler32({ pixelBytes, count, values, starts }: Runs): number {
  let sum = 1;
  // It is kept doubled, because the mean of the first sum over a run may end in a half.
  let twiceSumOfSums = 0;
  for (let run = 0, start = 0; run < count; run++) {
    const end = starts[run + 1];
    const length = (end - start) | 0;
    const value = values[run];
    let added: number;
    // How unevenly a pixel's bytes add up: 0 for a single byte, and more the earlier its large ones lie.
    let lead = 0;
    if (pixelBytes === 1 || length === 1) added = Math.imul(length, value);
    else {
      const pixels = pixelBytes === 3 ? (length / 3) | 0 : length >> 2;
      const outer = (value & 255) - ((value >>> (8 * pixelBytes - 8)) & 255);
      lead =
        pixelBytes === 3 ? 2 * outer : 3 * outer + ((value >> 8) & 255) - ((value >> 16) & 255);
      lead = Math.imul(lead, pixels);
      added = Math.imul(pixels, totalOf(value, pixelBytes));
    }
    twiceSumOfSums += length * ((2 * sum + added) | 0) + ((added + lead) | 0);
    sum = (sum + added) | 0;
    start = end;
    if (sum > LARGEST_SUM) {
      sum %= BASE;
      twiceSumOfSums %= 2 * BASE;
    }
  }
  return (((twiceSumOfSums / 2) % BASE) << 16) | (sum % BASE);
}

const ZLIB_HEADER = 0x0178;

/** It keeps its buffers from one stream to the next. */
export class Deflater {
  private readonly bits = new BitWriter();
  private readonly blocks = new BlockWriter(this.bits);
  private readonly matcher = new Matcher();

  /** The stream is valid until the next call. */
  compress(runs: Runs): Uint8Array {
    const { bits, matcher } = this;
    bits.clear();
    bits.write(ZLIB_HEADER, 16);
    matcher.begin(runs);
    while (!matcher.isDone(runs)) {
      const count = matcher.nextBlock(runs);
      this.blocks.write(matcher.tokens, count, runs.pixelBytes, matcher.isDone(runs));
    }
    bits.align();
    const checksum = adler32(runs);
    for (let shift = 24; shift >= 0; shift -= 8) bits.write((checksum >> shift) & 255, 8);
    return bits.bytes();
  }
}
