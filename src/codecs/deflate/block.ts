// Literals and matches as the dynamic blocks of deflate (RFC 1951, 3.2.5 and 3.2.7).
import type { BitWriter } from './bits';
import { HeaderWriter } from './header';
import { HuffmanCode } from './huffman';
import { COPY, DISTANCE, distanceToken, KIND_BITS, REPEAT, TOKEN_KINDS } from './tokens';

const END_OF_BLOCK = 256;
const KIND = (1 << KIND_BITS) - 1;

// Like a distance, a length is a symbol and extra bits. `above` is by how much it exceeds the shortest.
const lengthBits = (above: number): number =>
  above < 8 || above === 255 ? 0 : 29 - Math.clz32(above);
const lengthSymbol = (above: number): number =>
  above === 255 ? 285 : 257 + 4 * lengthBits(above) + (above >> lengthBits(above));

/** It keeps its tables from one block to the next. */
export class BlockWriter {
  // With these longest codes, a repeat's whole code fits one write.
  private readonly symbols = new HuffmanCode(286, 13);
  private readonly distances = new HuffmanCode(30, 6);
  private readonly header = new HeaderWriter();
  // For each kind of token: how many the block has, its code, and the code's length without and with
  // the token's own extra bits.
  private readonly counts = new Int32Array(TOKEN_KINDS);
  private readonly codes = new Int32Array(TOKEN_KINDS);
  private readonly lengths = new Uint8Array(TOKEN_KINDS);
  private readonly wholeLengths = new Uint8Array(TOKEN_KINDS);

  constructor(private readonly bits: BitWriter) {}

  /** Writes the first `count` tokens. A repeat among them goes `pixelBytes` back. */
  write(tokens: Int32Array, count: number, pixelBytes: number, last: boolean): void {
    const { bits, symbols, distances } = this;
    const pixelSymbol = distanceToken(pixelBytes) - DISTANCE;
    this.countSymbols(tokens, count, pixelSymbol);
    symbols.build();
    distances.build();
    this.chooseCodes(pixelSymbol);
    bits.reserve(3 * count + 1024);
    bits.write(Number(last) | (2 << 1), 3);
    this.header.write(bits, symbols, distances);
    this.writeTokens(tokens, count);
    bits.write(symbols.codes[END_OF_BLOCK], symbols.lengths[END_OF_BLOCK]);
  }

  private writeTokens(tokens: Int32Array, count: number): void {
    const { bits, codes, lengths, wholeLengths } = this;
    for (let i = 0; i < count; i++) {
      const kind = tokens[i] & KIND;
      bits.write(codes[kind] | ((tokens[i] >> KIND_BITS) << lengths[kind]), wholeLengths[kind]);
    }
  }

  private countSymbols(tokens: Int32Array, count: number, pixelSymbol: number): void {
    const { counts, symbols, distances } = this;
    counts.fill(0);
    for (let i = 0; i < count; i++) counts[tokens[i] & KIND]++;
    symbols.counts.set(counts.subarray(0, REPEAT));
    symbols.counts[END_OF_BLOCK] = 1;
    distances.counts.set(counts.subarray(DISTANCE));
    for (let above = 0; above < 256; above++) {
      const matches = counts[REPEAT + above] + counts[COPY + above];
      if (matches === 0) continue;
      symbols.counts[lengthSymbol(above)] += matches;
      distances.counts[pixelSymbol] += counts[REPEAT + above];
    }
  }

  private chooseCodes(pixelSymbol: number): void {
    const { counts, codes, lengths, wholeLengths, symbols, distances } = this;
    codes.set(symbols.codes);
    wholeLengths.set(symbols.lengths);
    for (let above = 0; above < 256; above++) {
      if (counts[REPEAT + above] + counts[COPY + above] === 0) continue;
      const symbol = lengthSymbol(above);
      const extra = above & ((1 << lengthBits(above)) - 1);
      const code = symbols.codes[symbol] | (extra << symbols.lengths[symbol]);
      const length = symbols.lengths[symbol] + lengthBits(above);
      codes[COPY + above] = code;
      wholeLengths[COPY + above] = length;
      codes[REPEAT + above] = code | (distances.codes[pixelSymbol] << length);
      wholeLengths[REPEAT + above] = length + distances.lengths[pixelSymbol];
    }
    for (let symbol = 0; symbol < distances.size; symbol++) {
      codes[DISTANCE + symbol] = distances.codes[symbol];
      lengths[DISTANCE + symbol] = distances.lengths[symbol];
      wholeLengths[DISTANCE + symbol] = distances.lengths[symbol] + Math.max(0, (symbol >> 1) - 1);
    }
  }
}
