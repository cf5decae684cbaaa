// LZ77 that compares runs, not bytes. Its time goes with the number of runs, however long they are.
import { History, NONE } from './history';
import { isDifference, LONG_RUN, Match } from './match';
import type { Runs } from './runs';
import { addMatch, addPixel, addRepeats, distanceToken } from './tokens';
import { FARTHEST_MATCH, LONGEST_MATCH } from './tokens';

/** A block ends after about this many tokens, so that its codes can follow the picture. */
const BLOCK_TOKENS = 1 << 15;
/** The room that the tokens of the longest run or match need past that. */
const SPARE_TOKENS = 4096;

/** Turns runs into tokens, a block at a time. It keeps its buffers from one stream to the next. */
export class Matcher {
  readonly tokens = new Int32Array(BLOCK_TOKENS + SPARE_TOKENS);
  private readonly history = new History();
  private readonly match = new Match();
  /** The run that the next token starts in, and the offset of that token's first byte. */
  private run = 0;
  private written = 0;

  begin(runs: Runs): void {
    this.history.clear(runs);
    this.run = this.written = 0;
  }

  isDone({ count }: Runs): boolean {
    return this.run === count;
  }

  /** Fills `tokens` for the next block, and returns how many there are. */
  nextBlock(runs: Runs): number {
    const { values, starts, count, stride, pixelBytes } = runs;
    const { tokens, history, match } = this;
    let { run, written } = this;
    let added = 0;
    const hasPalette = pixelBytes === 1;
    // A copy of one colour must be whole pixels, and fit one match.
    const mostCopied = LONGEST_MATCH - (LONGEST_MATCH % pixelBytes);
    while (run < count && added < BLOCK_TOKENS) {
      const value = values[run];
      const end = starts[run + 1];
      let other = NONE;
      let alike = NONE;
      if (!hasPalette) {
        if (run + 1 < count) other = history.samePair(values, starts, run, stride);
        // In RGB or RGBA, even one pixel is worth copying.
        if (!isDifference(value)) alike = history.sameColor(values, run);
      } else if (run + 3 < count && starts[run + 2] - end <= LONG_RUN) {
        other = history.sameIndices(values, starts, run);
      }
      const matches = other !== NONE && match.measure(runs, run, other, written);
      const unmatched = matches ? match.from : end;
      if (written === starts[run] && written < unmatched) {
        // A run opens with a copy from the last run of its colour, or else with its pixel spelled out.
        const shared = alike === NONE ? 0 : starts[alike + 1] - starts[alike];
        const copied = Math.min(unmatched - written, shared, mostCopied);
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
    this.run = run;
    this.written = written;
    return added;
  }
}
