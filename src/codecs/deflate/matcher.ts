// LZ77 that compares runs, not bytes. Its time goes with the number of runs, however long they are.
// A match lines the end of one run up with the end of an earlier run of the same pixel. It takes in
// all the whole runs that agree from there on, and as much of the run at each end as both places have.
import type { Runs } from './runs';
import { addMatch, addPixel, addRepeats, distanceBits, distanceToken } from './tokens';
import { FARTHEST_MATCH, LONGEST_MATCH, SHORTEST_MATCH } from './tokens';

/** A block ends after about this many tokens, so that its codes can follow the picture. */
const BLOCK_TOKENS = 1 << 15;
/** The room that the tokens of the longest run or match need past that. */
const SPARE_TOKENS = 4096;
const MOST_HASH_BITS = 14;
/** A run of more bytes than this ends a match, because repeating its own pixel takes fewer bits. */
const LONG_RUN = 600;
const MOST_MATCHED_RUNS = 512;

// Roughly what things cost in the stream, in bits.
const LITERAL_BITS = 5;
const REPEAT_BITS = 4;
const MATCH_BITS = 12;

/** A run is looked up by its pixel, the whole of the next run, and the pixel after that. It is odd. */
function hashOf(values: Int32Array, starts: Int32Array, run: number): number {
  const length = starts[run + 2] - starts[run + 1];
  const two = Math.imul(values[run], 0x2c1b3c6d) ^ values[run + 1] ^ (length << 20);
  return Math.imul(Math.imul(two, 0x297a2d39) ^ values[run + 2], 0x9e3779b1) | 1;
}

/** The first run after `run` that is not the same as the one `back` runs before it. */
function endOfAgreement({ values, starts, count }: Runs, run: number, back: number): number {
  const last = Math.min(count, run + MOST_MATCHED_RUNS);
  let start = starts[run + 1];
  const distance = start - starts[run + 1 - back];
  let next = run + 1;
  for (; next < last && values[next] === values[next - back]; next++) {
    const end = starts[next + 1];
    if (end - starts[next + 1 - back] !== distance || end - start > LONG_RUN) break;
    start = end;
  }
  return next;
}

/** Turns runs into tokens, a block at a time. It keeps its buffers from one stream to the next. */
export class Matcher {
  readonly tokens = new Int32Array(BLOCK_TOKENS + SPARE_TOKENS);
  /** Pairs of a hash and the last run that had it. Runs that lie within a match are not entered. */
  private readonly seen = new Int32Array(2 << MOST_HASH_BITS);
  private hashBits = 0;
  /** The run that the next token starts in, and the offset of that token's first byte. */
  private run = 0;
  private written = 0;

  begin({ count }: Runs): void {
    this.hashBits = Math.min(MOST_HASH_BITS, 32 - Math.clz32(count));
    this.seen.fill(0, 0, 2 << this.hashBits);
    this.run = this.written = 0;
  }

  isDone({ count }: Runs): boolean {
    return this.run === count;
  }

  /** Fills `tokens` for the next block, and returns how many there are. */
  nextBlock(runs: Runs): number {
    const { values, starts, count, pixelBytes } = runs;
    const { tokens, seen } = this;
    const shift = 32 - this.hashBits;
    let { run, written } = this;
    let added = 0;
    while (run < count && added < BLOCK_TOKENS) {
      const value = values[run];
      const end = starts[run + 1];
      if (run + 2 < count && starts[run + 2] - end <= LONG_RUN) {
        const hash = hashOf(values, starts, run);
        const slot = (hash >>> shift) << 1;
        const other = seen[slot + 1];
        const known = seen[slot] === hash;
        seen[slot] = hash;
        seen[slot + 1] = run;
        if (known && end - starts[other + 1] <= FARTHEST_MATCH && values[other] === value) {
          this.written = written;
          const more = this.addCopy(runs, run, other, added);
          if (more > added) {
            ({ run, written } = this);
            added = more;
            continue;
          }
        }
      }
      if (written === starts[run]) {
        const bytes = Math.min(pixelBytes, end - written);
        added = addPixel(tokens, added, value, bytes);
        written += bytes;
      }
      added = addRepeats(tokens, added, value, end - written);
      written = end;
      run++;
    }
    this.run = run;
    this.written = written;
    return added;
  }

  /** Adds the match between `run` and the earlier `other`, and moves past it, if that saves bits. */
  private addCopy(runs: Runs, run: number, other: number, count: number): number {
    const { values, starts, pixelBytes } = runs;
    const { tokens } = this;
    const back = run - other;
    const next = endOfAgreement(runs, run, back);
    const end = starts[run + 1];
    const distance = end - starts[other + 1];

    const before = Math.min(end - this.written, starts[other + 1] - starts[other]);
    // Less than a pixel is shared where one of the two is a single byte that only looks like a pixel.
    const from = before < pixelBytes || before > LONG_RUN ? end : end - before;
    let to = starts[next];
    if (next < runs.count && values[next] === values[next - back]) {
      const after = Math.min(starts[next + 1], starts[next + 1 - back] + distance) - to;
      if (after >= pixelBytes) to += after > LONG_RUN ? pixelBytes : after;
    }

    const savedRuns = next - run - Number(from > starts[run]) + Number(to > starts[next]);
    const parts = 1 + (((to - from) / LONGEST_MATCH) | 0);
    const bits = MATCH_BITS + parts * (2 + distanceBits(distance));
    const saves = savedRuns * (LITERAL_BITS * pixelBytes + REPEAT_BITS) > bits;
    if (!saves || next === run + 1 || to - from < SHORTEST_MATCH) return count;

    let added = count;
    let { written } = this;
    if (written === starts[run] && written < from) {
      const bytes = Math.min(pixelBytes, from - written);
      added = addPixel(tokens, added, values[run], bytes);
      written += bytes;
    }
    added = addRepeats(tokens, added, values[run], from - written);
    this.written = to;
    this.run = to > starts[next] && to === starts[next + 1] ? next + 1 : next;
    return addMatch(tokens, added, to - from, distanceToken(distance));
  }
}
