// LZ77 that compares runs, not bytes. Its time goes with the number of runs, however long they are.
// A match lines the end of one run up with the end of an earlier run of the same pixel. It takes in
// all the whole runs that agree from there on, and as much of the run at each end as both places have.
import { distanceBits, FARTHEST_MATCH, LONGEST_MATCH, SHORTEST_MATCH } from './block';
import type { BlockWriter } from './block';
import type { Runs } from './runs';

const MOST_HASH_BITS = 15;
/** A run is looked up by itself and the runs after it, this many in all. */
const HASHED_RUNS = 3;
/** A first candidate that agrees for this many runs is taken without a look at the second. */
const ENOUGH_RUNS = 8;
/** Of the runs within a match, only this many at its end can be found again. That saves most hashing. */
const KEPT_RUNS = 2;
/** A run of more bytes than this ends a match, because repeating its own pixel takes fewer bits. */
const LONG_RUN = 600;
const NONE = -1;

// Roughly what things cost in the stream, in bits.
const LITERAL_BITS = 5;
const REPEAT_BITS = 4;
const MATCH_BITS = 12;

function hashOf({ values, starts }: Runs, run: number): number {
  const length = starts[run + 2] - starts[run + 1];
  const two = Math.imul(values[run], 0x2c1b3c6d) + values[run + 1] + (length << 24);
  return Math.imul(Math.imul(two, 0x297a2d39) + values[run + 2], 0x9e3779b1);
}

/** For how many runs the stream agrees with itself from `run` and from `other`, the first included. */
function agreeingRuns(runs: Runs, run: number, other: number): number {
  const { values, starts, count } = runs;
  if (other === NONE || values[other] !== values[run]) return 0;
  let start = starts[run + 1];
  const distance = start - starts[other + 1];
  if (distance > FARTHEST_MATCH) return 0;
  let next = run + 1;
  for (let at = other + 1; next < count && values[next] === values[at]; next++) {
    const end = starts[next + 1];
    if (end - starts[++at] !== distance || end - start > LONG_RUN) break;
    start = end;
  }
  return next - run;
}

/** Turns runs into literals and matches. It keeps its table from one stream to the next. */
export class Matcher {
  /** For each hash, the last run that had it and the one before that. */
  private readonly seen = new Int32Array(2 << MOST_HASH_BITS);
  private hashShift = 0;
  /** The offset of the first byte that is not yet written. */
  private written = 0;

  constructor(private readonly out: BlockWriter) {}

  write(runs: Runs): void {
    const { seen } = this;
    const { count, starts } = runs;
    const hashBits = Math.min(MOST_HASH_BITS, 32 - Math.clz32(count));
    seen.fill(NONE, 0, 2 << hashBits);
    this.hashShift = 32 - hashBits;
    this.written = 0;

    const hashable = count - HASHED_RUNS + 1;
    let run = 0;
    while (run < hashable) {
      const slot = this.slotOf(runs, run);
      const first = seen[slot];
      const second = seen[slot + 1];
      this.remember(slot, run);
      const byFirst = agreeingRuns(runs, run, first);
      const bySecond = byFirst < ENOUGH_RUNS ? agreeingRuns(runs, run, second) : 0;
      const agreeing = Math.max(byFirst, bySecond);
      if (
        agreeing < 2 ||
        !this.writeMatch(runs, run, bySecond > byFirst ? second : first, agreeing)
      ) {
        this.writeRun(runs, run, starts[run + 1]);
        run++;
        continue;
      }
      let next = run + agreeing;
      if (next < count && this.written === starts[next + 1]) next++;
      const end = Math.min(next, hashable);
      for (let kept = Math.max(run + 1, next - KEPT_RUNS); kept < end; kept++) {
        this.remember(this.slotOf(runs, kept), kept);
      }
      run = next;
    }
    for (; run < count; run++) this.writeRun(runs, run, starts[run + 1]);
  }

  private slotOf(runs: Runs, run: number): number {
    return 2 * (hashOf(runs, run) >>> this.hashShift);
  }

  private remember(slot: number, run: number): void {
    this.seen[slot + 1] = this.seen[slot];
    this.seen[slot] = run;
  }

  /** Writes `agreeing` runs from `run` as a copy of those from `other`, unless that would save nothing. */
  private writeMatch(runs: Runs, run: number, other: number, agreeing: number): boolean {
    const { values, starts, count, pixelBytes } = runs;
    const end = starts[run + 1];
    const distance = end - starts[other + 1];
    const shared = Math.min(end - this.written, starts[other + 1] - starts[other]);
    // Less than a pixel is shared where one of the two is a single byte that only looks like a pixel.
    const from = shared < pixelBytes || shared > LONG_RUN ? end : end - shared;

    const next = run + agreeing;
    let to = starts[next];
    if (next < count && values[next] === values[other + agreeing]) {
      const more = Math.min(starts[next + 1], starts[other + agreeing + 1] + distance) - to;
      if (more >= pixelBytes) to += more > LONG_RUN ? pixelBytes : more;
    }

    const savedRuns = agreeing - (from > starts[run] ? 1 : 0) + (to > starts[next] ? 1 : 0);
    const parts = 1 + (((to - from) / LONGEST_MATCH) | 0);
    const bits = MATCH_BITS + parts * (2 + distanceBits(distance - 1));
    if (to - from < SHORTEST_MATCH) return false;
    if (savedRuns * (LITERAL_BITS * pixelBytes + REPEAT_BITS) <= bits) return false;
    if (from > this.written) this.writeRun(runs, run, from);
    this.out.match(to - from, distance);
    this.written = to;
    return true;
  }

  /** Writes a run as far as `end`: its pixel once, if that is not yet written, and then repeats of it. */
  private writeRun({ values, starts, pixelBytes }: Runs, run: number, end: number): void {
    const { out } = this;
    const value = values[run];
    let at = this.written;
    if (at === starts[run]) {
      const stop = Math.min(end, at + pixelBytes);
      for (let bytes = value; at < stop; at++, bytes >>= 8) out.literal(bytes & 255);
    }
    if (end - at >= SHORTEST_MATCH) out.match(end - at, pixelBytes);
    else for (; at < end; at++) out.literal(value);
    this.written = end;
  }
}
