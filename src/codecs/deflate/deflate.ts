// A zlib stream (RFC 1950) written from runs. A general library must be handed every byte, and reading
// through a game picture's repeats takes it longer than all the rest of the way from a Scene to a PNG.
import { BitWriter } from '../bits';
import { uint32 } from '../bytes';
import { blockWriter } from './block';
import { Checksum, runChecker } from './checksum';
import { matcherOf, type Runs } from './matcher';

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
  /** The stream is valid until the next call of either function. */
  compress(runs: Runs): Uint8Array;
  /** Compresses the first `count` tokens, among which a repeat goes `pixelBytes` back. */
  compressPart(count: number, pixelBytes: number): Uint8Array;
}

/** Matches are sought within this many runs at a time. */
const WINDOW_RUNS = 1 << 18;
/** Room for 16 of the widest rows. Memory that is never touched costs nothing. */
const MAX_TOKENS = 1 << 19;

/**
 * Its buffers are made once, and are constants of the functions that use them. V8 then compiles
 * their addresses in, and the inner loops are nearly twice as quick as on fields or arguments.
 */
export function createDeflater(): Deflater {
  const window = { values: new Int32Array(WINDOW_RUNS), starts: new Int32Array(WINDOW_RUNS + 1) };
  const tokens = new Int32Array(MAX_TOKENS);
  const bits = new BitWriter();
  const matcher = matcherOf(window, tokens);
  const writeBlock = blockWriter(tokens, bits);
  const checkRuns = runChecker(window);
  return {
    tokens,
    compress(runs) {
      bits.clear();
      bits.write(ZLIB_HEADER, 16);
      let checksum = 1;
      for (let from = 0; from < runs.count; from += WINDOW_RUNS) {
        const to = Math.min(runs.count, from + WINDOW_RUNS);
        window.values.set(runs.values.subarray(from, to));
        window.starts.set(runs.starts.subarray(from, to + 1));
        checksum = checkRuns(checksum, to - from, runs.pixelBytes);
        for (matcher.begin(runs, to - from); !matcher.isDone();) {
          const count = matcher.nextBlock();
          writeBlock(count, runs.pixelBytes, matcher.isDone() && to === runs.count);
        }
      }
      bits.align();
      for (const byte of uint32(checksum)) bits.write(byte, 8);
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
