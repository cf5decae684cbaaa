// A match lines the end of one run up with the end of an earlier run of the same pixel. It takes in
// all the whole runs that agree from there on, and as much of the run at each end as both places have.
import type { Runs } from './runs';
import { distanceBits, FARTHEST_MATCH, LONGEST_MATCH, SHORTEST_MATCH } from './tokens';

/** A run of more bytes than this ends a match, because repeating its own pixel takes fewer bits. */
export const LONG_RUN = 600;
const MOST_MATCHED_RUNS = 512;

// Roughly what things cost in the stream, in bits.
const INDEX_RUN_BITS = 8;
const COLOR_RUN_BITS = 26;
const DIFFERENCE_RUN_BITS = 12;
const MATCH_BITS = 11;

/** A difference between two rows has no alpha. Its bytes are small, and cheap as literals. */
export const isDifference = (value: number): boolean => value >>> 24 === 0;

const runBits = (value: number, pixelBytes: number): number =>
  pixelBytes === 1 ? INDEX_RUN_BITS : isDifference(value) ? DIFFERENCE_RUN_BITS : COLOR_RUN_BITS;

const matchBits = (length: number, distance: number): number =>
  MATCH_BITS + (1 + ((length / LONGEST_MATCH) | 0)) * (2 + distanceBits(distance));

/** The match that was measured last. */
export class Match {
  /** The offsets of its first byte and of the byte after its last. */
  from = 0;
  to = 0;
  distance = 0;
  /** The run that holds the byte at `to`. */
  next = 0;

  /**
   * Measures what `run` and those after it share with `other` and those after that, leaving out the
   * bytes before `written`. False if a match would save nothing.
   */
  measure(runs: Runs, run: number, other: number, written: number): boolean {
    const { values, starts, count, pixelBytes } = runs;
    const end = starts[run + 1];
    const distance = end - starts[other + 1];
    if (distance <= 0 || distance > FARTHEST_MATCH) return false;

    let next = run + 1;
    let to = end;
    let after = 0;
    const last = Math.min(count, run + MOST_MATCHED_RUNS);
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
    this.from = from;
    this.to = to;
    this.distance = distance;
    this.next = after >= pixelBytes && to === starts[next + 1] ? next + 1 : next;
    return to - from >= SHORTEST_MATCH;
  }
}
