// LZ77 that compares runs, not bytes. Its time goes with the number of runs, however long they are.
import { mix } from '../photograph';
import {
  addMatch,
  addPixel,
  addRepeats,
  distanceBits,
  distanceToken,
  FARTHEST_MATCH,
  LONGEST_MATCH,
  SHORTEST_MATCH,
} from './block';

/** The most bytes in a run. */
export const LONGEST_RUN = 1 << 17;

/**
 * The bytes to compress, as runs. A run is one pixel many times over, or else a single byte, such as
 * the filter type before a row of a PNG. Nothing ever has to read the repeats within a run.
 */
export interface Runs {
  /** The bytes in a pixel: 1, 3 or 4. */
  readonly pixelBytes: number;
  /** The bytes in a row. */
  readonly stride: number;
  readonly count: number;
  /** Each run's pixel, with its first byte lowest. */
  readonly values: Int32Array;
  /** The offset of each run's first byte, and then the length of the whole. */
  readonly starts: Int32Array;
}

/** A stretch of a stream's runs, in buffers that stay the same. Its offsets are those of the whole. */
export interface Window {
  readonly values: Int32Array;
  readonly starts: Int32Array;
}

const NONE = -1;

/**
 * Guesses at an earlier run that the picture goes on from as it does from this one. A guess is the
 * number of a run, or NONE. Each function remembers the run that it is asked about.
 */
interface History {
  clear(count: number, pixelBytes: number): void;
  /** For a picture with a palette. Indices are few, so it takes four runs to tell one place from another. */
  sameIndices(run: number): number;
  /** For a picture in RGB or RGBA: the same two colours in the row above, or else where they last were. */
  samePair(run: number, stride: number): number;
  sameColor(run: number): number;
}

function historyOf({ values, starts }: Window): History {
  const [MAX_HASH_BITS, COLOR_HASH_BITS] = [14, 12];
  /** The last run that had each hash. */
  const byRuns = new Int32Array(1 << MAX_HASH_BITS);
  /** The same for the colour of one run alone. */
  const byColor = new Int32Array(1 << COLOR_HASH_BITS);
  let hashShift = 0;
  /** The run that lies one row above the last that was asked about. */
  let lastAbove = 0;
  return {
    clear(count, pixelBytes) {
      const hashBits = Math.min(MAX_HASH_BITS, 33 - Math.clz32(count));
      byRuns.fill(0, 0, 1 << hashBits);
      if (pixelBytes > 1) byColor.fill(0);
      hashShift = 32 - hashBits;
      lastAbove = 0;
    },
    sameIndices(run) {
      const indices =
        values[run] | (values[run + 1] << 8) | (values[run + 2] << 16) | (values[run + 3] << 24);
      const lengths =
        (starts[run + 2] - starts[run + 1]) ^ ((starts[run + 3] - starts[run + 2]) << 8);
      const slot = mix(mix(0, indices), lengths) >>> hashShift;
      const other = byRuns[slot];
      byRuns[slot] = run;
      return values[other] === values[run] && values[other + 1] === values[run + 1] ? other : NONE;
    },
    samePair(run, stride) {
      const value = values[run];
      const following = values[run + 1];
      const slot = mix(mix(0, value) >>> 3, following) >>> hashShift;
      const other = byRuns[slot];
      byRuns[slot] = run;
      let above = lastAbove;
      for (const end = starts[run + 1] - stride; starts[above + 1] < end;) above++;
      lastAbove = above;
      if (values[above] === value && values[above + 1] === following) return above;
      return values[other] === value && values[other + 1] === following ? other : NONE;
    },
    sameColor(run) {
      const slot = mix(0, values[run]) >>> (32 - COLOR_HASH_BITS);
      const other = byColor[slot];
      byColor[slot] = run;
      return values[other] === values[run] && other < run ? other : NONE;
    },
  };
}

// A match lines the end of one run up with the end of an earlier run of the same pixel. It takes in
// all the whole runs that agree from there on, and as much of the run at each end as both places have.

/** A run of more bytes than this ends a match, because repeating its own pixel takes fewer bits. */
const LONG_RUN = 600;
const MAX_MATCHED_RUNS = 512;

// Roughly what things cost in the stream, in bits.
const INDEX_RUN_BITS = 8;
const COLOR_RUN_BITS = 26;
const DIFFERENCE_RUN_BITS = 12;
const MATCH_BITS = 11;

/** A difference between two rows has no alpha. Its bytes are small, and cheap as literals. */
const isDifference = (value: number): boolean => value >>> 24 === 0;

const runBits = (value: number, pixelBytes: number): number =>
  pixelBytes === 1 ? INDEX_RUN_BITS : isDifference(value) ? DIFFERENCE_RUN_BITS : COLOR_RUN_BITS;

const matchBits = (length: number, distance: number): number =>
  MATCH_BITS + (1 + ((length / LONGEST_MATCH) | 0)) * (2 + distanceBits(distance));

/** A block ends after about this many tokens, so that its codes can follow the picture. */
const BLOCK_TOKENS = 1 << 15;

/** Turns the runs of a window into tokens, a block at a time. */
export interface Matcher {
  /** Starts on the first `count` runs of the window, which are some of `runs`. */
  begin(runs: Runs, count: number): void;
  isDone(): boolean;
  /** Fills the tokens for the next block, and returns how many there are. */
  nextBlock(): number;
}

export function matcherOf(window: Window, tokens: Int32Array): Matcher {
  const { values, starts } = window;
  const history = historyOf(window);
  /** `run` is where the next token starts, and `written` is the offset of that token's first byte. */
  const state = { pixelBytes: 0, stride: 0, count: 0, run: 0, written: 0 };
  /** The offsets of a match's first byte and of the one after its last, and the run that holds that. */
  const match = { from: 0, to: 0, next: 0, distance: 0 };

  /**
   * Measures what `run` and those after it share with `other` and those after that, leaving out the
   * bytes before `written`. False if a match would save nothing.
   */
  function measure(run: number, other: number, written: number): boolean {
    const { count, pixelBytes } = state;
    const end = starts[run + 1];
    const distance = end - starts[other + 1];
    if (distance <= 0 || distance > FARTHEST_MATCH) return false;

    let next = run + 1;
    let to = end;
    let after = 0;
    const last = Math.min(count, run + MAX_MATCHED_RUNS);
    for (let at = other + 1; next < last && values[next] === values[at]; next++) {
      const ourEnd = starts[next + 1];
      const theirEnd = starts[++at] + distance;
      if (ourEnd !== theirEnd || ourEnd - to > LONG_RUN) {
        after = Math.min(ourEnd, theirEnd) - to;
        break;
      }
      to = ourEnd;
    }

    // Less than a pixel is shared where one of the two is a single byte that only looks like a pixel.
    const before = Math.min(end - written, starts[other + 1] - starts[other]);
    const from = before < pixelBytes || before > LONG_RUN ? end : end - before;
    if (after >= pixelBytes) to += after > LONG_RUN ? pixelBytes : after;

    const savedRuns = next - run - Number(from > starts[run]) + Number(after >= pixelBytes);
    if (savedRuns * runBits(values[run], pixelBytes) <= matchBits(to - from, distance))
      return false;
    match.from = from;
    match.to = to;
    match.distance = distance;
    match.next = after >= pixelBytes && to === starts[next + 1] ? next + 1 : next;
    return to - from >= SHORTEST_MATCH;
  }

  function nextBlock(): number {
    const { count, stride, pixelBytes } = state;
    let { run, written } = state;
    let added = 0;
    const hasPalette = pixelBytes === 1;
    // A copy of one colour must be whole pixels, and fit one match.
    const maxCopied = LONGEST_MATCH - (LONGEST_MATCH % pixelBytes);
    while (run < count && added < BLOCK_TOKENS) {
      const value = values[run];
      const end = starts[run + 1];
      let other = NONE;
      let alike = NONE;
      if (!hasPalette) {
        if (run + 1 < count) other = history.samePair(run, stride);
        // In RGB or RGBA, even one pixel is worth copying.
        if (!isDifference(value)) alike = history.sameColor(run);
      } else if (run + 3 < count && starts[run + 2] - end <= LONG_RUN) {
        other = history.sameIndices(run);
      }
      const matches = other !== NONE && measure(run, other, written);
      const unmatched = matches ? match.from : end;
      if (written === starts[run] && written < unmatched) {
        // A run opens with a copy from the last run of its colour, or else with its pixel spelled out.
        const shared = alike === NONE ? 0 : starts[alike + 1] - starts[alike];
        const copied = Math.min(unmatched - written, shared, maxCopied);
        const distance = written + copied - starts[alike + 1];
        if (copied >= pixelBytes && distance <= FARTHEST_MATCH) {
          added = addMatch(tokens, added, copied, distanceToken(distance));
          written += copied;
        } else {
          const bytes = Math.min(pixelBytes, unmatched - written);
          added = addPixel(tokens, added, value, bytes);
          written += bytes;
        }
      }
      if (written < unmatched) added = addRepeats(tokens, added, value, unmatched - written);
      if (matches) {
        added = addMatch(tokens, added, match.to - match.from, distanceToken(match.distance));
      }
      written = matches ? match.to : end;
      run = matches ? match.next : run + 1;
    }
    state.run = run;
    state.written = written;
    return added;
  }

  return {
    begin({ pixelBytes, stride }, count) {
      history.clear(count, pixelBytes);
      state.pixelBytes = pixelBytes;
      state.stride = stride;
      state.count = count;
      state.run = 0;
      state.written = starts[0];
    },
    isDone: () => state.run === state.count,
    nextBlock,
  };
}
