// A zlib stream (RFC 1950, 1951) written from runs. node:zlib must be handed every byte, and
// reading through a game picture's repeats took it longer than all the rest of the PNG path.
import { huffmanCode } from './huffman';

const SHORTEST_MATCH = 3;
const LONGEST_MATCH = 258;
/** Tokens below this are literal bytes; `MATCH + n` repeats `SHORTEST_MATCH + n` bytes. */
const MATCH = 256;
const END_OF_BLOCK = 256;
const BLOCK_TOKENS = 1 << 15;
const ADLER_BASE = 65_521;
const CODE_LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/** How many extra bits follow the symbol of a match of `SHORTEST_MATCH + n` bytes. */
const extraBits = (n: number): number => (n < 8 || n === 255 ? 0 : 29 - Math.clz32(n));
const matchSymbol = (n: number): number =>
  n === 255 ? 285 : 257 + 4 * extraBits(n) + (n >> extraBits(n));

// Scratch space, shared by all streams: each is finished before the next begins.
/** The block being gathered, with room for the longest run past its end. */
const tokens = new Uint16Array(BLOCK_TOKENS + 512);
const tokenCounts = new Int32Array(512);
const symbolCounts = new Int32Array(286);
const symbolCodes = new Int32Array(286);
const headerCounts = new Int32Array(19);
const headerCodes = new Int32Array(19);
/** For each token, its bits << 5 | their number. */
const tokenCodes = new Int32Array(512);
const firstOutput = new Uint8Array(1 << 17);

/** Fills `symbolCodes` and `tokenCodes` to suit the first `count` tokens. */
function chooseCodes(count: number, distanceBit: number): void {
  tokenCounts.fill(0);
  for (let i = 0; i < count; i++) tokenCounts[tokens[i]]++;
  symbolCounts.fill(0, MATCH).set(tokenCounts.subarray(0, MATCH));
  symbolCounts[END_OF_BLOCK] = 1;
  for (let n = 0; n < 256; n++) {
    if (tokenCounts[MATCH + n] > 0) symbolCounts[matchSymbol(n)] += tokenCounts[MATCH + n];
  }
  huffmanCode(symbolCounts, 15, symbolCodes);
  tokenCodes.set(symbolCodes);
  for (let n = 0; n < 256; n++) {
    if (tokenCounts[MATCH + n] === 0) continue;
    const code = symbolCodes[matchSymbol(n)];
    const [length, extra] = [code & 31, extraBits(n)];
    const tail = (n & ((1 << extra) - 1)) | (distanceBit << extra);
    tokenCodes[MATCH + n] = code + (tail << (length + 5)) + extra + 1;
  }
}

/** Compresses runs of equal units. A unit is a pixel of one to four bytes. */
export class RunDeflater {
  private output = firstOutput;
  private size = 0;
  /** Bits not yet in `output`, lowest first. */
  private pending = 0;
  private pendingBits = 0;
  private tokenCount = 0;
  /** The two sums of Adler-32, reduced only when they near the limit of exact arithmetic. */
  private readonly adler = Float64Array.of(1, 0);

  constructor(private readonly unitBytes: number) {
    this.write(0x0178, 16);
  }

  byte(value: number): void {
    tokens[this.tokenCount++] = value;
    this.adler[1] += this.adler[0] += value;
  }

  /** `count` copies of a unit, whose first byte is the lowest of `unit`. */
  run(unit: number, count: number): void {
    const { unitBytes, adler } = this;
    let at = this.tokenCount;
    let [sum, sumOfSums] = [0, 0];
    for (let i = 0; i < unitBytes; i++) {
      sumOfSums += sum += tokens[at++] = (unit >> (8 * i)) & 255;
    }
    adler[1] += count * (unitBytes * (adler[0] + (sum * (count - 1)) / 2) + sumOfSums);
    adler[0] += count * sum;

    let left = (count - 1) * unitBytes;
    while (left >= SHORTEST_MATCH) {
      const length = Math.min(left, LONGEST_MATCH);
      tokens[at++] = MATCH + length - SHORTEST_MATCH;
      left -= length;
    }
    for (; left > 0; left--) tokens[at++] = (unit >> (8 * Math.max(0, unitBytes - left))) & 255;
    this.tokenCount = at;
    if (at >= BLOCK_TOKENS) this.block(false);
    if (adler[1] > 1e15) adler.set([adler[0] % ADLER_BASE, adler[1] % ADLER_BASE]);
  }

  /** The stream. It is a view of scratch space: copy it before starting another. */
  finish(): Uint8Array {
    this.block(true);
    this.write(0, -this.pendingBits & 7);
    for (const sum of [this.adler[1] % ADLER_BASE, this.adler[0] % ADLER_BASE]) {
      this.write((sum >> 8) | ((sum & 255) << 8), 16);
    }
    return this.output.subarray(0, this.size);
  }

  /** Writes up to 24 bits. */
  private write(bits: number, count: number): void {
    this.pending |= bits << this.pendingBits;
    for (this.pendingBits += count; this.pendingBits >= 8; this.pendingBits -= 8) {
      this.output[this.size++] = this.pending;
      this.pending >>>= 8;
    }
  }

  private writeCode(code: number): void {
    this.write(code >>> 5, code & 31);
  }

  private block(last: boolean): void {
    const count = this.tokenCount;
    const needed = this.size + 3 * count + 1024;
    if (needed > this.output.length) {
      const larger = new Uint8Array(2 * needed);
      larger.set(this.output.subarray(0, this.size));
      this.output = larger;
    }
    chooseCodes(count, this.unitBytes > 1 ? 1 : 0);
    this.header(last);
    for (let i = 0; i < count; i++) this.writeCode(tokenCodes[tokens[i]]);
    this.writeCode(symbolCodes[END_OF_BLOCK]);
    this.tokenCount = 0;
  }

  /** Describes a dynamic block's codes. Of two one-bit distance codes, only that of one unit is used. */
  private header(last: boolean): void {
    const distances = Math.max(2, this.unitBytes);
    const entries: number[] = []; // a code length, or 17 or 18 with its extra bits << 5
    for (let i = 0; i < symbolCodes.length;) {
      let zeros = 0;
      while (zeros < 138 && i + zeros < symbolCodes.length && symbolCodes[i + zeros] === 0) zeros++;
      if (zeros < 3) entries.push(symbolCodes[i] & 31);
      else entries.push(zeros < 11 ? 17 | ((zeros - 3) << 5) : 18 | ((zeros - 11) << 5));
      i += zeros < 3 ? 1 : zeros;
    }
    entries.push(1, ...Array<number>(distances - 2).fill(0), 1);
    headerCounts.fill(0);
    for (const entry of entries) headerCounts[entry & 31]++;
    huffmanCode(headerCounts, 7, headerCodes);

    this.write(Number(last) | (2 << 1), 3);
    this.write((symbolCodes.length - 257) | ((distances - 1) << 5) | (15 << 10), 14);
    for (const symbol of CODE_LENGTH_ORDER) this.write(headerCodes[symbol] & 31, 3);
    for (const entry of entries) {
      const symbol = entry & 31;
      this.writeCode(headerCodes[symbol]);
      if (symbol > 16) this.write(entry >> 5, symbol === 17 ? 3 : 7);
    }
  }
}
