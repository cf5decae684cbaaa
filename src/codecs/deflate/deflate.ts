// A zlib stream (RFC 1950) written from runs. A general library must be handed every byte, and reading
// through a game picture's repeats takes it longer than all the rest of the way from a Scene to a PNG.
import { adler32 } from './adler';
import { BitWriter } from './bits';
import { BlockWriter } from './block';
import { Matcher } from './matcher';
import type { Runs } from './runs';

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
