// GIF's variant of LZW compression (GIF89a, appendix F), written from runs.
import type { Box } from '../../geometry/plane';
import type { Runs } from './runs';

const MAX_CODES = 4096;
const SLOT_BITS = 14;
const NOTHING = -1;

/** Compresses the frames of one GIF, and keeps its buffers from each to the next. */
export class LzwEncoder {
  /**
   * The dictionary of strings, as a hash table. An entry is the code of a string without its last
   * index (12 bits), that index (8 bits), and the string's own code (12 bits). 0 is a free slot.
   */
  private readonly entries = new Int32Array(1 << SLOT_BITS);
  /** The slot of each code's entry, so that emptying the dictionary visits only those in use. */
  private readonly slots = new Uint16Array(MAX_CODES);
  /**
   * Strings of transparent pixels alone are kept apart, as their codes by their lengths. Most of a
   * frame is such pixels, and this way they are matched a whole string at a time.
   */
  private readonly blankCodes = new Uint16Array(MAX_CODES);
  private longestBlank = 1;

  private indexBits = 0;
  private codeBits = 0;
  private nextCode = 0;
  /** The code of the string matched so far, unless that is blank. */
  private prefix = NOTHING;
  /** The length of the string matched so far, if it is blank. */
  private blankLength = 0;

  private bytes = new Uint8Array(4096);
  private size = 0;
  /** The bits that do not yet fill a byte. */
  private pending = 0;
  private pendingBits = 0;

  /**
   * The codes for the pixels of `box`, valid until the next call. `runs` lie in a picture `width`
   * across and hold indices from 1 up, of `indexBits` bits at most. All other pixels have index 0.
   */
  encode(runs: Runs, width: number, box: Box, indexBits: number): Uint8Array {
    this.begin(indexBits);
    const { starts, lengths, values, count } = runs;
    let done = 0;
    for (let run = 0; run < count; run++) {
      const y = (starts[run] / width) | 0;
      const position = (y - box.y) * box.w + starts[run] - y * width - box.x;
      if (position > done) this.addBlanks(position - done);
      this.addIndices(values[run], lengths[run]);
      done = position + lengths[run];
    }
    this.addBlanks(box.w * box.h - done);
    return this.finish();
  }

  private begin(indexBits: number): void {
    this.indexBits = indexBits;
    this.codeBits = indexBits + 1;
    this.size = this.pending = this.pendingBits = this.blankLength = 0;
    this.prefix = NOTHING;
    this.restart();
  }

  private finish(): Uint8Array {
    this.write(this.blankLength > 0 ? this.blankCodes[this.blankLength] : this.prefix);
    // A decoder adds a string after the last code too, which may widen the code that ends it all.
    if (this.nextCode === 1 << this.codeBits && this.codeBits < 12) this.codeBits++;
    this.write((1 << this.indexBits) + 1);
    if (this.pendingBits > 0) this.bytes[this.size++] = this.pending;
    return this.bytes.subarray(0, this.size);
  }

  /** Writes the code that empties the dictionary, and empties it. */
  private restart(): void {
    const clear = 1 << this.indexBits;
    this.write(clear);
    for (let code = 0; code < this.nextCode; code++) this.entries[this.slots[code]] = 0;
    this.longestBlank = 1;
    this.nextCode = clear + 2;
    this.codeBits = this.indexBits + 1;
  }

  private addIndices(index: number, count: number): void {
    let left = count;
    if (this.blankLength > 0) {
      this.prefix = this.blankCodes[this.blankLength];
      this.blankLength = 0;
    } else if (this.prefix === NOTHING) {
      this.prefix = index;
      left--;
    }
    while (left > 0) left -= this.match(index, left);
  }

  private addBlanks(count: number): void {
    let left = count;
    while (left > 0 && this.prefix > 0) left -= this.match(0, left);
    if (this.prefix === 0) left++;
    else if (left === 0) return;
    this.prefix = NOTHING;
    while (left > this.longestBlank) {
      left -= this.longestBlank;
      const code = this.endString(this.blankCodes[this.longestBlank]);
      if (code !== NOTHING) this.blankCodes[++this.longestBlank] = code;
    }
    this.blankLength = left;
  }

  /**
   * Extends the string by up to `most` pixels of one index, and returns how many it took. If the
   * dictionary runs out first, the string is written, and the last pixel taken starts the next.
   */
  private match(index: number, most: number): number {
    const { entries } = this;
    let { prefix } = this;
    for (let taken = 1; taken <= most; taken++) {
      const key = (prefix << 8) | index;
      let slot = Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);
      let entry = entries[slot];
      while (entry !== 0 && entry >>> 12 !== key) {
        slot = (slot + 1) & ((1 << SLOT_BITS) - 1);
        entry = entries[slot];
      }
      if (entry === 0) {
        const code = this.endString(prefix);
        if (code !== NOTHING) {
          this.slots[code] = slot;
          entries[slot] = (key << 12) | code;
        }
        this.prefix = index;
        return taken;
      }
      prefix = entry & (MAX_CODES - 1);
    }
    this.prefix = prefix;
    return most;
  }

  /** Writes a string's code. Returns the code for its extension, or none if the dictionary was full. */
  private endString(code: number): number {
    this.write(code);
    if (this.nextCode === MAX_CODES) {
      this.restart();
      return NOTHING;
    }
    if (this.nextCode === 1 << this.codeBits) this.codeBits++;
    return this.nextCode++;
  }

  private write(code: number): void {
    if (this.size + 3 > this.bytes.length) {
      const larger = new Uint8Array(2 * this.bytes.length);
      larger.set(this.bytes);
      this.bytes = larger;
    }
    const bits = this.pending | (code << this.pendingBits);
    const count = this.pendingBits + this.codeBits;
    this.bytes[this.size] = bits;
    this.bytes[this.size + 1] = bits >> 8;
    this.size += count >> 3;
    this.pendingBits = count & 7;
    this.pending = bits >> (count - this.pendingBits);
  }
}
