// LZ77 for lossless WebP (RFC 9649, 3.6): pixels become literals, cached colours and copies.
import { hashStep, scratch } from '../bytes';
import { CACHED, cacheSlot, COPY, NEARBY } from './lossless';

/** The rows of a picture, as ARGB. Equal neighbouring rows are held once. */
export interface Rows {
  readonly width: number;
  readonly count: number;
  /** The line of the picture at which each row starts, and then its height. */
  readonly ys: Int32Array;
  readonly pixels: Int32Array;
}

// A token is two numbers. The first is a symbol of the green code, and above it a length's extra bits.
// The second is a literal's pixel, or a copy's distance as `prefixed` gives it.
export const SYMBOL_BITS = 12;
export const MAX_CACHE_BITS = 10;

const LONGEST_COPY = 4096;
/** The codes of two nearby pixels. */
const [ABOVE, LEFT] = [1, 2];
const FARTHEST_COPY = (1 << 20) - NEARBY;
const HASH_BITS = 15;
/** A copy from above or from the left that is this long is taken without a search for a better one. */
const LONG_ENOUGH = 16;
/** A copy from afar takes some 30 bits, so it pays only if the colour changes this often within it. */
const FAR_CHANGES = 3;

/** A length or a distance as a symbol for its range, and above that its offset within the range. */
function prefixed(value: number): number {
  if (value <= 4) return value - 1;
  const bits = 30 - Math.clz32(value - 1);
  return 2 * bits + ((value - 1) >> bits) + (((value - 1) & ((1 << bits) - 1)) << SYMBOL_BITS);
}

/** How many pixels from `at` up to `end` are the same as those `back` before them. */
function matchLength(pixels: Int32Array, at: number, back: number, end: number): number {
  let next = at;
  while (next < end && pixels[next] === pixels[next - back]) next++;
  return next - at;
}

/** Whether the colour changes at least `times` times between two positions. */
function changesOften(pixels: Int32Array, from: number, to: number, times: number): boolean {
  let count = 0;
  for (let at = from + 1; at < to && count < times; at++)
    if (pixels[at] !== pixels[at - 1]) count++;
  return count >= times;
}

/** It keeps its buffers from one picture to the next. */
export class Matcher {
  tokens = new Int32Array(0);
  /** Twice the number of tokens. */
  size = 0;
  /** The decoder keeps the last colour of each hash. This is our copy. */
  private readonly cache = new Int32Array(1 << MAX_CACHE_BITS);
  private cacheBits = 0;
  /** One more than the last position that had each hash, and for each position than the one before it. */
  private readonly latest = new Int32Array(1 << HASH_BITS);
  private earlier = new Int32Array(0);
  private hashShift = 0;
  /** The copy that is not yet a token, because the next row may make it longer. */
  private length = 0;
  private distance = 0;
  /** The best copy so far for the position that is being matched. */
  private readonly best = { length: 0, distance: 0 };
  private readonly borrow = { tokens: scratch(Int32Array), earlier: scratch(Int32Array) };

  /** Fills `tokens`. Each copy is the best of up to `tries` positions with the same three pixels. */
  read(rows: Rows, cacheBits: number, tries: number): void {
    const { width, count, ys } = rows;
    const area = width * count;
    const hashBits = Math.min(HASH_BITS, Math.max(8, 28 - Math.clz32(area)));
    const repeatTokens = count + Math.ceil((width * ys[count]) / LONGEST_COPY);
    this.tokens = this.borrow.tokens(2 * (area + repeatTokens));
    this.earlier = this.borrow.earlier(tries > 0 ? area : 0);
    this.latest.fill(0, 0, 1 << hashBits);
    this.hashShift = 32 - hashBits;
    this.cache.fill(0);
    this.cacheBits = cacheBits;
    this.size = this.length = 0;
    for (let row = 0; row < count; row++) {
      this.addRow(rows, row, tries);
      // Going over the same row again leaves the colour cache as it is.
      const repeats = ys[row + 1] - ys[row] - 1;
      if (repeats > 0) this.addCopy(repeats * width, ABOVE);
    }
    this.endCopy();
  }

  private addRow(rows: Rows, row: number, tries: number): void {
    const { width, pixels } = rows;
    const { best } = this;
    for (let at = row * width, end = at + width; at < end;) {
      best.length = row > 0 ? matchLength(pixels, at, width, end) : 0;
      best.distance = ABOVE;
      // To extend the copy that ended the last row costs nothing.
      const extendsCopy = best.length > 0 && this.length > 0 && this.distance === ABOVE;
      if (!extendsCopy) {
        const next = at + best.length;
        // A run of one colour can only be longer if it reaches the pixel at which that copy fails.
        if (at > 0 && next < end && pixels[next] === pixels[at - 1]) {
          const run = matchLength(pixels, at, 1, end);
          if (run > best.length) best.distance = LEFT;
          best.length = Math.max(best.length, run);
        }
        if (tries > 0 && best.length < LONG_ENOUGH && at + 3 <= end)
          this.search(rows, row, at, tries);
      }
      if (extendsCopy || best.length > 1) {
        this.addCopy(best.length, best.distance);
        this.cacheColors(pixels, at, at + best.length);
        at += best.length;
      } else this.addPixel(pixels[at++]);
    }
  }

  /** Looks further back for a copy that is better than `best`, and notes the position for later searches. */
  private search({ width, pixels, ys }: Rows, row: number, at: number, tries: number): void {
    const { best, latest, earlier } = this;
    const hash =
      hashStep(hashStep(hashStep(0, pixels[at]), pixels[at + 1]), pixels[at + 2]) >>>
      this.hashShift;
    earlier[at] = latest[hash];
    let other = earlier[at] - 1;
    latest[hash] = at + 1;
    let needed = FAR_CHANGES + Number(best.length > 0);
    for (let left = tries; left > 0 && other >= 0; left--, other = earlier[other] - 1) {
      if (pixels[other + best.length] !== pixels[at + best.length]) continue;
      const otherRow = (other / width) | 0;
      const back = at - other;
      // The copy is from the last of the lines that the other row stands for.
      const leftOut = otherRow === row ? 0 : ys[row] - ys[otherRow + 1] - (row - otherRow - 1);
      const distance = back + leftOut * width;
      if (distance > FARTHEST_COPY) return;
      const end = Math.min((row + 1) * width, (otherRow + 1) * width + back);
      const length = matchLength(pixels, at, back, end);
      if (!changesOften(pixels, at + Math.max(0, best.length - 1), at + length, needed)) continue;
      best.length = length;
      best.distance = distance + NEARBY;
      needed = 1;
    }
  }

  private cacheColors(pixels: Int32Array, from: number, to: number): void {
    for (let at = from, last = ~pixels[from]; at < to; at++) {
      if (pixels[at] === last) continue;
      last = pixels[at];
      this.cache[cacheSlot(last, this.cacheBits)] = last;
    }
  }

  private add(head: number, value: number): void {
    this.tokens[this.size++] = head;
    this.tokens[this.size++] = value;
  }

  private addPixel(pixel: number): void {
    this.endCopy();
    const slot = cacheSlot(pixel, this.cacheBits);
    this.add(this.cache[slot] === pixel ? CACHED + slot : (pixel >> 8) & 255, pixel);
    this.cache[slot] = pixel;
  }

  private addCopy(length: number, distance: number): void {
    if (distance !== this.distance) this.endCopy();
    this.length += length;
    this.distance = distance;
  }

  private endCopy(): void {
    while (this.length > 0) {
      const length = Math.min(this.length, LONGEST_COPY);
      this.add(COPY + prefixed(length), prefixed(this.distance));
      this.length -= length;
    }
  }
}
