// A zlib stream (RFC 1950) written from runs. A general library must be handed every byte, and reading
// through a game picture's repeats takes it longer than all the rest of the way from a Scene to a PNG.
import { MAX_SIDE } from '../../check/limits';
import { BitWriter } from '../bits';
import { uint32 } from '../bytes';
import { blockWriter } from './block';
import { Checksum, runChecker } from './checksum';
import { matcherOf, type Window } from './matcher';

const ZLIB_HEADER = 0x0178;
/** A last block that is empty. */
const LAST_BLOCK = [3, 0];

/** Whole bytes of a stream that refer to nothing before them, and so fit into any stream. */
export interface Part {
  readonly bytes: Uint8Array;
  readonly checksum: Checksum;
}

/** The stream that these parts make, in pieces. */
export const streamOf = (parts: readonly Part[]): Uint8Array[] => [
  Uint8Array.of(ZLIB_HEADER & 255, ZLIB_HEADER >> 8),
  ...parts.map(({ bytes }) => bytes),
  Uint8Array.of(...LAST_BLOCK, ...uint32(Checksum.join(parts.map(({ checksum }) => checksum)))),
];

export interface Deflater {
  /** Room for the tokens of a part. */
  readonly tokens: Int32Array;
  /** Room for the next runs of a stream, which the caller fills. */
  readonly window: Window;
  /** Starts a stream with so many bytes in a pixel (1, 3 or 4), and in a row. */
  begin(pixelBytes: number, stride: number): void;
  /**
   * Makes room for a row after the `count` runs in the window, which end at the offset `end`. Returns
   * how many runs the window still holds.
   */
  makeRoom(count: number, end: number): number;
  /** Ends the stream with these runs. It is valid until the next call of any function. */
  finish(count: number, end: number): Uint8Array;
  /** Compresses the first `count` tokens, among which a repeat goes `pixelBytes` back. */
  compressPart(count: number, pixelBytes: number): Uint8Array;
}

/** Matches are sought within this many runs at a time. */
const WINDOW_RUNS = 1 << 18;
/** Room for 16 of the widest rows. Memory that is never touched costs nothing. */
const MAX_TOKENS = 1 << 19;

export function createDeflater(): Deflater {
  const window = {
    values: new Int32Array(WINDOW_RUNS + 3),
    starts: new Int32Array(WINDOW_RUNS + 3),
  };
  const tokens = new Int32Array(MAX_TOKENS);
  const bits = new BitWriter();
  const matcher = matcherOf(window, tokens);
  const writeBlock = blockWriter(tokens, bits);
  const checkRuns = runChecker(window);
  const stream = { pixelBytes: 0, stride: 0, checksum: 0 };

  function compressWindow(count: number, end: number, isLast: boolean): void {
    const { pixelBytes, stride } = stream;
    window.starts[count] = end;
    stream.checksum = checkRuns(stream.checksum, count, pixelBytes);
    matcher.begin(count, pixelBytes, stride);
    while (!matcher.isDone()) {
      const tokenCount = matcher.nextBlock();
      writeBlock(tokenCount, pixelBytes, isLast && matcher.isDone());
    }
  }

  return {
    tokens,
    window,
    begin(pixelBytes, stride) {
      stream.pixelBytes = pixelBytes;
      stream.stride = stride;
      stream.checksum = 1;
      bits.clear();
      bits.write(ZLIB_HEADER, 16);
    },
    makeRoom(count, end) {
      if (count + MAX_SIDE < WINDOW_RUNS) return count;
      compressWindow(count, end, false);
      return 0;
    },
    finish(count, end) {
      compressWindow(count, end, true);
      bits.align();
      for (const byte of uint32(stream.checksum)) bits.write(byte, 8);
      return bits.bytes();
    },
    compressPart(count, pixelBytes) {
      bits.clear();
      writeBlock(count, pixelBytes, false);
      // An empty stored block ends on a whole byte. After its type come its length and the inverse of that.
      bits.write(0, 3);
      bits.align();
      bits.write(0, 16);
      bits.write(0xffff, 16);
      return bits.bytes();
    },
  };
}
