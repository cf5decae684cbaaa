// LZ77 that compares runs, not bytes. Its time goes with the number of runs, however long they are.
// A match lines the end of one run up with the end of an earlier run of the same pixel. It takes in
// all the whole runs that agree from there on, and as much of the run at each end as both places have.
import { hashStep } from '../bytes';
import { addMatch, addPixel, addRepeats, distanceBits, distanceToken, Match } from './tokens';

/** The most bytes in a run. */
export const LONGEST_RUN = 1 << 17;

/**
 * Some of the bytes to compress, as runs. A run is one pixel many times over, or else a single byte,
 * such as the filter type before a row of a PNG. Nothing ever has to read the repeats within a run.
 */
export interface Window {
  /** Each run's pixel, with its first byte lowest. */
  readonly values: Int32Array;
  /** The offset in the stream of each run's first byte, and then that of the last run's end. */
  readonly starts: Int32Array;
}

/** Turns the runs of a window into tokens, a block at a time. */
export interface Matcher {
  /** Starts on the first `count` runs of the window, which has rows of `stride` bytes. */
  begin(count: number, pixelBytes: number, stride: number): void;
  isDone(): boolean;
  /** Fills the tokens for the next block, and returns how many there are. */
  nextBlock(): number;
}

const enum Limit {
  HashBits = 14,
  ColorHashBits = 12,
  /** A run of more bytes than this ends a match, because repeating its own pixel takes fewer bits. */
  LongRun = 600,
  MatchedRuns = 512,
  /** A block ends after about this many tokens, so that its codes can follow the picture. */
  BlockTokens = 1 << 15,
}

/** Roughly what things cost in the stream, in bits. */
const enum Cost {
  IndexRun = 8,
  ColorRun = 18,
  DifferenceRun = 12,
  Match = 11,
}

/** A difference between two rows has no alpha. Its bytes are small, and cheap as literals. */
function isDifference(value: number): boolean {
  return value >>> 24 === 0;
}

function runCost(value: number, pixelBytes: number): number {
  if (pixelBytes === 1) return Cost.IndexRun;
  return isDifference(value) ? Cost.DifferenceRun : Cost.ColorRun;
}

function matchCost(length: number, distance: number): number {
  return Cost.Match + Math.imul(1 + (length >> 8), 2 + distanceBits(distance));
}

export function matcherOf({ values, starts }: Window, tokens: Int32Array): Matcher {
  /** The last run that had each hash of its first few runs, and each hash of its colour alone. */
  const byRuns = new Int32Array(1 << Limit.HashBits);
  const byColor = new Int32Array(1 << Limit.ColorHashBits);
  /** The next token starts within `run`, at the offset `written`. `above` is a row before that run. */
  const state = { pixelBytes: 0, stride: 0, count: 0, hashShift: 0, run: 0, written: 0, above: 0 };
  /** The offsets of a match's first byte and of the one after its last, and the run that holds that. */
  const match = { from: 0, to: 0, next: 0 };

  /** Notes a run in a hash table, and returns the one that it replaces. */
  function swap(table: Int32Array, slot: number, run: number): number {
    const other = table[slot];
    table[slot] = run;
    return other;
  }

  // These two find an earlier run that is likely to start a long match.

  /** Indices are few, so it takes four runs to tell one place from another. */
  function findByIndices(run: number): number {
    const indices =
      values[run] | (values[run + 1] << 8) | (values[run + 2] << 16) | (values[run + 3] << 24);
    const lengths =
      (starts[run + 2] - starts[run + 1]) ^ ((starts[run + 3] - starts[run + 1]) << 8);
    return swap(byRuns, hashStep(hashStep(0, indices), lengths) >>> state.hashShift, run);
  }

  /** The same two colours in the row above, or else where they last were. */
  function findByColors(run: number): number {
    const value = values[run];
    const following = values[run + 1];
    const last = swap(
      byRuns,
      hashStep(hashStep(0, value) >>> 3, following) >>> state.hashShift,
      run,
    );
    let { above } = state;
    for (const end = starts[run + 1] - state.stride; starts[above + 1] < end;) above++;
    state.above = above;
    return values[above] === value && values[above + 1] === following ? above : last;
  }

  /**
   * Fills `match` with what `run` and those after it share with `other` and those after that, leaving
   * out the bytes before `written`. False if it would save nothing. `| 0` spares overflow checks.
   */
  function measure(run: number, other: number, written: number, distance: number): boolean {
    const { count, pixelBytes } = state;
    let next = (run + 1) | 0;
    let at = (other + 1) | 0;
    const end = starts[next];
    // Less than a pixel is shared where one of the two is a single byte that only looks like a pixel.
    const before = Math.min((end - written) | 0, (starts[at] - starts[other]) | 0);
    const from = before < pixelBytes || before > Limit.LongRun ? end : (end - before) | 0;

    let to = end;
    let after = 0;
    const last = Math.min(count, (run + Limit.MatchedRuns) | 0);
    for (; next < last && values[next] === values[at]; next = (next + 1) | 0) {
      at = (at + 1) | 0;
      const ourEnd = starts[(next + 1) | 0];
      const theirEnd = (starts[at] + distance) | 0;
      if (ourEnd !== theirEnd || ((ourEnd - to) | 0) > Limit.LongRun) {
        after = (Math.min(ourEnd, theirEnd) - to) | 0;
        break;
      }
      to = ourEnd;
    }

    let savedRuns = next - run - +(from > starts[run]);
    if (after >= pixelBytes) {
      savedRuns++;
      to += after > Limit.LongRun ? pixelBytes : after;
      if (to === starts[next + 1]) next++;
    }
    match.from = from;
    match.to = to;
    match.next = next;
    const saved = Math.imul(savedRuns, runCost(values[run], pixelBytes));
    return to - from >= Match.Shortest && saved > matchCost(to - from, distance);
  }

  /** Adds the first `length` bytes of a run of colour. It opens with a copy from `other`, if that suits. */
  function addColor(count: number, run: number, other: number, length: number): number {
    const { pixelBytes } = state;
    const value = values[run];
    if (values[other] === value && other < run && !isDifference(value)) {
      const theirEnd = starts[other + 1];
      // A copy must be whole pixels, and fit one match.
      const longest = pixelBytes === 3 ? Match.Longest : Match.Longest - 2;
      const copied = Math.min(length, theirEnd - starts[other], longest);
      const distance = starts[run] + copied - theirEnd;
      if (copied >= pixelBytes && distance <= Match.Farthest) {
        const added = addMatch(tokens, count, copied, distanceToken(distance));
        return copied < length ? addRepeats(tokens, added, value, length - copied) : added;
      }
    }
    const added = addPixel(tokens, count, value, Math.min(pixelBytes, length));
    return pixelBytes < length ? addRepeats(tokens, added, value, length - pixelBytes) : added;
  }

  function nextBlock(): number {
    const { count } = state;
    const hasPalette = state.pixelBytes === 1;
    let { run, written } = state;
    let added = 0;
    while (run < count && added < Limit.BlockTokens) {
      const value = values[run];
      const end = starts[run + 1];
      const other = hasPalette ? findByIndices(run) : findByColors(run);
      const alike = hasPalette
        ? 0
        : swap(byColor, hashStep(0, value) >>> (32 - Limit.ColorHashBits), run);
      const distance = end - starts[other + 1];
      const matches =
        distance <= Match.Farthest &&
        values[other] === value &&
        values[other + 1] === values[run + 1] &&
        distance > 0 &&
        measure(run, other, written, distance);

      const unmatched = (matches ? match.from : end) - written;
      if (unmatched > 0) {
        if (written > starts[run]) added = addRepeats(tokens, added, value, unmatched);
        else if (!hasPalette) added = addColor(added, run, alike, unmatched);
        else {
          tokens[added++] = value;
          if (unmatched > 1) added = addRepeats(tokens, added, value, unmatched - 1);
        }
      }
      if (matches) added = addMatch(tokens, added, match.to - match.from, distanceToken(distance));
      written = matches ? match.to : end;
      run = matches ? match.next : run + 1;
    }
    state.run = run;
    state.written = written;
    return added;
  }

  return {
    begin(count, pixelBytes, stride) {
      const hashBits = Math.min(Limit.HashBits, 33 - Math.clz32(count));
      byRuns.fill(0, 0, 1 << hashBits);
      if (pixelBytes > 1) byColor.fill(0);
      // The hashes look past the last run, where an earlier picture must leave no trace.
      values.fill(0, count, count + 3);
      starts.fill(0, count + 1, count + 3);
      state.pixelBytes = pixelBytes;
      state.stride = stride;
      state.count = count;
      state.hashShift = 32 - hashBits;
      state.run = state.above = 0;
      state.written = starts[0];
    },
    isDone: () => state.run === state.count,
    nextBlock,
  };
}
