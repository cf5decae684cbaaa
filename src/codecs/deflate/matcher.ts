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
const COLOR_HASH_BITS = 12;
/** A run of more bytes than this ends a match, because repeating its own pixel takes fewer bits. */
const LONG_RUN = 600;
const MOST_MATCHED_RUNS = 512;
const MOST_SKIPPED = 12;

// Roughly what things cost in the stream, in bits.
const INDEX_RUN_BITS = 8;
const COLOR_RUN_BITS = 26;
const DIFFERENCE_RUN_BITS = 12;
const MATCH_BITS = 11;

/** A difference between two rows has no alpha. Its bytes are small, and cheap as literals. */
const isDifference = (value: number): boolean => value >>> 24 === 0;

const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 0x9e3779b1);

/** Indices are few, so it takes four runs to tell one place from another. */
function hashOfFour(values: Int32Array, starts: Int32Array, run: number): number {
  const indices = values[run] | (values[run + 1] << 8) | (values[run + 2] << 16);
  const lengths = (starts[run + 2] - starts[run + 1]) ^ ((starts[run + 3] - starts[run + 2]) << 8);
  return mix(mix(indices, values[run + 3] << 24), lengths);
}

/**
 * The first run after `run` that differs from its counterpart after `other`. It is `run` itself if
 * `other` is no earlier run of the same pixel within reach.
 */
function endOfAgreement({ values, starts, count }: Runs, run: number, other: number): number {
  let start = starts[run + 1];
  const distance = start - starts[other + 1];
  if (values[other] !== values[run] || distance <= 0 || distance > FARTHEST_MATCH) return run;
  const last = Math.min(count, run + MOST_MATCHED_RUNS);
  let next = run + 1;
  for (let at = other + 1; next < last && values[next] === values[at]; next++) {
    const end = starts[next + 1];
    if (end - starts[++at] !== distance || end - start > LONG_RUN) break;
    start = end;
  }
  return next;
}

/** Turns runs into tokens, a block at a time. It keeps its buffers from one stream to the next. */
export class Matcher {
  readonly tokens = new Int32Array(BLOCK_TOKENS + SPARE_TOKENS);
  /** The last run that had each hash. Runs that lie within a match are not entered. */
  private readonly byRuns = new Int32Array(1 << MOST_HASH_BITS);
  /** The same for the colour of one run alone. */
  private readonly byColor = new Int32Array(1 << COLOR_HASH_BITS);
  private hashShift = 0;
  /** The run that lies one row above the next token. */
  private above = 0;
  /** How many times in a row no match was found. */
  private misses = 0;
  /** The run that the next token starts in, and the offset of that token's first byte. */
  private run = 0;
  private written = 0;

  begin({ count, pixelBytes }: Runs): void {
    const hashBits = Math.min(MOST_HASH_BITS, 33 - Math.clz32(count));
    this.byRuns.fill(0, 0, 1 << hashBits);
    if (pixelBytes > 1) this.byColor.fill(0);
    this.hashShift = 32 - hashBits;
    this.run = this.written = this.above = this.misses = 0;
  }

  isDone({ count }: Runs): boolean {
    return this.run === count;
  }

  /** Fills `tokens` for the next block, and returns how many there are. */
  nextBlock(runs: Runs): number {
    let added = 0;
    while (this.run < runs.count && added < BLOCK_TOKENS) {
      added = runs.pixelBytes === 1 ? this.addIndices(runs, added) : this.addColors(runs, added);
    }
    return added;
  }

  // Each method below adds tokens to the `added` that there are, and returns the new number.

  /** The next match or run of a picture with a palette. */
  private addIndices(runs: Runs, added: number): number {
    const { values, starts, count } = runs;
    const { run, byRuns } = this;
    if (run + 3 < count && starts[run + 2] - starts[run + 1] <= LONG_RUN) {
      const slot = hashOfFour(values, starts, run) >>> this.hashShift;
      const other = byRuns[slot];
      byRuns[slot] = run;
      const next = endOfAgreement(runs, run, other);
      const more = next > run + 1 ? this.addCopy(runs, other, next, added) : added;
      if (more > added) return more;
    }
    const more = this.addRun(runs, starts[run + 1], added);
    this.run++;
    return more;
  }

  /** The next match or run of a picture in RGB or RGBA, where even one pixel is worth copying. */
  private addColors(runs: Runs, added: number): number {
    const { values, starts, count, stride, pixelBytes } = runs;
    const { run, byRuns, byColor, written } = this;
    const end = starts[run + 1];
    const colorHash = mix(0, values[run]);
    const sameColor = byColor[colorHash >>> (32 - COLOR_HASH_BITS)];
    byColor[colorHash >>> (32 - COLOR_HASH_BITS)] = run;

    if (run + 1 < count) {
      const slot = mix(colorHash >>> 3, values[run + 1]) >>> this.hashShift;
      const samePair = byRuns[slot];
      byRuns[slot] = run;
      let { above } = this;
      while (starts[above + 1] < end - stride) above++;
      this.above = above;
      const value = values[run];
      const following = values[run + 1];
      const pairFits = values[samePair] === value && values[samePair + 1] === following;
      const aboveFits = values[above] === value && values[above + 1] === following;
      const byPair = pairFits ? endOfAgreement(runs, run, samePair) : run;
      const byAbove = aboveFits && above !== samePair ? endOfAgreement(runs, run, above) : run;
      const next = Math.max(byPair, byAbove);
      if (next > run) {
        const other = byAbove > byPair ? above : samePair;
        const more = this.addCopy(runs, other, next, added);
        if (more > added) {
          this.misses = 0;
          return more;
        }
      }
    }

    if (isDifference(values[run])) return this.addUnmatched(runs, added);
    let more = added;
    const length = Math.min(end - written, starts[sameColor + 1] - starts[sameColor], LONG_RUN);
    const distance = written - starts[sameColor + 1] + length;
    const known = written === starts[run] && sameColor < run && values[sameColor] === values[run];
    if (known && length >= pixelBytes && distance <= FARTHEST_MATCH) {
      more = addMatch(this.tokens, added, length, distanceToken(distance));
      this.written += length;
    }
    more = this.addRun(runs, end, more);
    this.run++;
    return more;
  }

  /** The longer nothing has matched, as in a photograph, the more runs go by with no look at the tables. */
  private addUnmatched(runs: Runs, added: number): number {
    const last = Math.min(runs.count, this.run + 1 + Math.min(MOST_SKIPPED, this.misses++ >> 1));
    let more = added;
    for (; this.run < last && more < BLOCK_TOKENS; this.run++)
      more = this.addRun(runs, runs.starts[this.run + 1], more);
    return more;
  }

  /** The current run as far as `end`: its pixel, if that is not yet written, and then repeats of it. */
  private addRun({ values, starts, pixelBytes }: Runs, end: number, added: number): number {
    const { tokens, run } = this;
    const bytes = this.written === starts[run] ? Math.min(pixelBytes, end - this.written) : 0;
    const more = bytes > 0 ? addPixel(tokens, added, values[run], bytes) : added;
    const rest = end - this.written - bytes;
    this.written = end;
    return addRepeats(tokens, more, values[run], rest);
  }

  /** The runs up to `next` as a copy of those from `other`, unless that would save nothing. */
  private addCopy(runs: Runs, other: number, next: number, added: number): number {
    const { values, starts, pixelBytes } = runs;
    const { run } = this;
    const back = run - other;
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
    const saved =
      savedRuns *
      (pixelBytes === 1
        ? INDEX_RUN_BITS
        : isDifference(values[run])
          ? DIFFERENCE_RUN_BITS
          : COLOR_RUN_BITS);
    const parts = 1 + (((to - from) / LONGEST_MATCH) | 0);
    if (saved <= MATCH_BITS + parts * (2 + distanceBits(distance))) return added;
    if (to - from < SHORTEST_MATCH) return added;

    const more = from > this.written ? this.addRun(runs, from, added) : added;
    this.written = to;
    this.run = to > starts[next] && to === starts[next + 1] ? next + 1 : next;
    return addMatch(this.tokens, more, to - from, distanceToken(distance));
  }
}
