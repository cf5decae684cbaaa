// Literals and matches as the dynamic blocks of deflate (RFC 1951, 3.2.5 and 3.2.7).
import type { BitWriter } from './bits';
import { HuffmanCode } from './huffman';

export const SHORTEST_MATCH = 3;
export const LONGEST_MATCH = 258;
export const FARTHEST_MATCH = 32_768;

/** A block ends after about this many numbers of tokens, so that its codes can follow the picture. */
const BLOCK_TOKENS = 1 << 15;
const END_OF_BLOCK = 256;
const LONGEST_MATCH_SYMBOL = 285;

// The header lists the lengths of the codes. Three of its symbols stand for several lengths at once.
const [SAME_AGAIN, FEW_ZEROS, MANY_ZEROS] = [16, 17, 18];
const REPEAT_BITS = [2, 3, 7];
const HEADER_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

// A length or a distance is written as a symbol for its range, and extra bits for its place in that.
const lengthBits = (above: number): number => (above < 8 ? 0 : 29 - Math.clz32(above));
export const distanceBits = (above: number): number => (above < 4 ? 0 : 30 - Math.clz32(above));

function lengthSymbol(length: number): number {
  const above = length - SHORTEST_MATCH;
  return 257 + 4 * lengthBits(above) + (above >> lengthBits(above));
}

function distanceSymbol(distance: number): number {
  const above = distance - 1;
  return 2 * distanceBits(above) + (above >> distanceBits(above));
}

/** Gathers tokens, and writes a block whenever it has enough. */
export class BlockWriter {
  /** A literal is one number, its byte. A match is two: its distance, negated, and its length. */
  private readonly tokens = new Int32Array(BLOCK_TOKENS + 1);
  private count = 0;
  /** How many of the longest matches the tokens stand for. */
  private wholeMatches = 0;
  private readonly symbols = new HuffmanCode(286, 15);
  private readonly distances = new HuffmanCode(30, 15);
  private readonly header = new HuffmanCode(19, 7);
  /** The header's symbols, each plus 32 times the value of its extra bits. */
  private readonly listed = new Int32Array(286 + 30);

  constructor(private readonly bits: BitWriter) {}

  literal(byte: number): void {
    this.symbols.counts[byte]++;
    this.tokens[this.count++] = byte;
    if (this.count >= BLOCK_TOKENS) this.endBlock(false);
  }

  /** A match of any length from the shortest up. */
  match(length: number, distance: number): void {
    const rest = length % LONGEST_MATCH;
    if (rest > 0 && rest < SHORTEST_MATCH) {
      // That rest is too short to be a match, so it takes a little from the part before it.
      this.match(length - SHORTEST_MATCH, distance);
      return this.match(SHORTEST_MATCH, distance);
    }
    const whole = (length / LONGEST_MATCH) | 0;
    this.symbols.counts[LONGEST_MATCH_SYMBOL] += whole;
    if (rest > 0) this.symbols.counts[lengthSymbol(rest)]++;
    this.distances.counts[distanceSymbol(distance)] += rest > 0 ? whole + 1 : whole;
    this.tokens[this.count++] = -distance;
    this.tokens[this.count++] = length;
    this.wholeMatches += whole;
    if (this.count >= BLOCK_TOKENS) this.endBlock(false);
  }

  endBlock(last: boolean): void {
    const { bits, symbols } = this;
    symbols.counts[END_OF_BLOCK] = 1;
    symbols.build();
    this.distances.build();
    bits.reserve(3 * this.count + 6 * this.wholeMatches + 1024);
    bits.write(Number(last) | (2 << 1), 3);
    this.writeHeader();
    this.writeTokens();
    bits.write(symbols.codes[END_OF_BLOCK], symbols.lengths[END_OF_BLOCK]);
    this.count = this.wholeMatches = 0;
  }

  private writeTokens(): void {
    const { bits, tokens, count } = this;
    const { codes, lengths } = this.symbols;
    for (let i = 0; i < count; i++) {
      const token = tokens[i];
      if (token >= 0) bits.write(codes[token], lengths[token]);
      else this.writeMatch(tokens[++i], -token);
    }
  }

  /** Writes as many of the longest matches as fit in `length`, and then one for the rest. */
  private writeMatch(length: number, distance: number): void {
    const { bits, symbols, distances } = this;
    const range = distanceSymbol(distance);
    const rangeCode = distances.codes[range];
    const rangeLength = distances.lengths[range];
    const farBits = distanceBits(distance - 1);
    const far = (distance - 1) & ((1 << farBits) - 1);
    for (let left = length; left > 0; left -= LONGEST_MATCH) {
      const whole = left >= LONGEST_MATCH;
      const symbol = whole ? LONGEST_MATCH_SYMBOL : lengthSymbol(left);
      const extraBits = whole ? 0 : lengthBits(left - SHORTEST_MATCH);
      const extra = (left - SHORTEST_MATCH) & ((1 << extraBits) - 1);
      const codeLength = symbols.lengths[symbol];
      bits.write(symbols.codes[symbol] | (extra << codeLength), codeLength + extraBits);
      bits.write(rangeCode, rangeLength);
      if (farBits > 0) bits.write(far, farBits);
    }
  }

  /** Adds a code's lengths to `listed` from `at`, and returns where they end. */
  private list({ lengths, size }: HuffmanCode, from: number): number {
    let at = from;
    for (let symbol = 0; symbol < size;) {
      const length = lengths[symbol];
      const most = length === 0 ? 138 : symbol > 0 && lengths[symbol - 1] === length ? 6 : 1;
      let same = 1;
      while (same < most && symbol + same < size && lengths[symbol + same] === length) same++;
      if (same < 3) this.listed[at] = length;
      else if (length > 0) this.listed[at] = SAME_AGAIN + 32 * (same - 3);
      else if (same < 11) this.listed[at] = FEW_ZEROS + 32 * (same - 3);
      else this.listed[at] = MANY_ZEROS + 32 * (same - 11);
      this.header.counts[this.listed[at++] & 31]++;
      symbol += same < 3 ? 1 : same;
    }
    return at;
  }

  private writeHeader(): void {
    const { bits, symbols, distances, header, listed } = this;
    const size = this.list(distances, this.list(symbols, 0));
    header.build();
    let ordered = HEADER_ORDER.length;
    while (ordered > 4 && header.lengths[HEADER_ORDER[ordered - 1]] === 0) ordered--;

    bits.write((symbols.size - 257) | ((distances.size - 1) << 5) | ((ordered - 4) << 10), 14);
    for (let i = 0; i < ordered; i++) bits.write(header.lengths[HEADER_ORDER[i]], 3);
    for (let i = 0; i < size; i++) {
      const symbol = listed[i] & 31;
      bits.write(header.codes[symbol], header.lengths[symbol]);
      if (symbol >= SAME_AGAIN) bits.write(listed[i] >> 5, REPEAT_BITS[symbol - SAME_AGAIN]);
    }
  }
}
