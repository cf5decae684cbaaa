// The tokens of a JPEG picture as bits, in Huffman codes that are made for it.
import { scratch } from '../bytes';
import { HuffmanCode } from '../huffman';
import { AC, CHROMA, KIND_BITS, tokenOf } from './units';

export interface Scan {
  /** The description of each of the four Huffman tables. */
  readonly tables: readonly number[][];
  readonly bytes: Uint8Array;
}

/** No code may be all ones. So each table is built with one symbol more, which then gets no code. */
const SPARE_SYMBOL = 256;

/** Puts the highest `count` bytes of a word at `size`, and returns the new size. */
function putBytes(view: DataView, size: number, word: number, count: number): number {
  let at = size;
  for (let i = 0; i < count; i++) {
    const byte = (word >> (24 - 8 * i)) & 255;
    // A byte 0xff would start a marker, so a 0 follows each.
    view.setUint16(at, byte << 8);
    at += byte === 255 ? 2 : 1;
  }
  return at;
}

/**
 * Returns a function that writes the parts of a picture, which have up to `maxTokens` in all. Its
 * result is valid until its next call.
 */
export function scanWriter(): (parts: Iterable<Int32Array>, maxTokens: number) => Scan {
  const KIND = (1 << KIND_BITS) - 1;
  const huffman = new HuffmanCode(SPARE_SYMBOL + 1, 16);
  // For each kind of token: how many the scan has, its code with room for the extra bits, and their length.
  const counts = new Int32Array(KIND + 1);
  const codes = new Int32Array(KIND + 1);
  const lengths = new Uint8Array(KIND + 1);
  /** The last block's mean for each of the three components. */
  const means = new Int32Array(3);
  const borrow = { tokens: scratch(Int32Array), bytes: scratch(Uint8Array) };

  /** Counts the tokens from `from` up to `to`, and turns each mean into a difference. */
  function count(tokens: Int32Array, from: number, to: number): void {
    for (let i = from; i < to; i++) {
      let token = tokens[i];
      if ((token & AC) === 0) {
        const component = token & KIND;
        const mean = token >> KIND_BITS;
        token = (component === 0 ? 0 : CHROMA) + tokenOf(mean - means[component]);
        tokens[i] = token;
        means[component] = mean;
      }
      counts[token & KIND]++;
    }
  }

  /** Chooses the codes of one of the four tables, and returns its description. */
  function chooseCodes(table: number): number[] {
    const first = 256 * table;
    huffman.counts.set(counts.subarray(first, first + 256));
    huffman.counts[SPARE_SYMBOL] = 1;
    huffman.build();
    const byLength = Array.from({ length: 16 }, (): number[] => []);
    for (let symbol = 0; symbol < 256; symbol++) {
      if (counts[first + symbol] > 0) byLength[huffman.lengths[symbol] - 1].push(symbol);
    }
    let code = 0;
    byLength.forEach((symbols, i) => {
      for (const symbol of symbols) {
        codes[first + symbol] = code++ << (symbol & 15);
        lengths[first + symbol] = i + 1 + (symbol & 15);
      }
      code *= 2;
    });
    const name = ((table & 1) << 4) | (table >> 1);
    return [name].concat(
      byLength.map((symbols) => symbols.length),
      ...byLength,
    );
  }

  /** Packs the tokens' bits, highest first, and returns how many bytes they take. */
  function pack(tokens: Int32Array, view: DataView): number {
    let size = 0;
    /** The bits that are not yet written, from the highest down. */
    let pending = 0;
    let pendingBits = 0;
    for (let i = 0, end = tokens.length; i < end; i++) {
      const token = tokens[i];
      const bits = codes[token & KIND] | (token >> KIND_BITS);
      pendingBits = (pendingBits + lengths[token & KIND]) | 0;
      if (pendingBits < 32) {
        pending |= bits << (32 - pendingBits);
        continue;
      }
      pendingBits -= 32;
      const word = pending | (bits >>> pendingBits);
      // Adding 1 to each byte clears the top bit of one that is 0xff. Most words have none.
      if ((word & ~(word + 0x01010101) & 0x80808080) !== 0) size = putBytes(view, size, word, 4);
      else {
        view.setInt32(size, word);
        size += 4;
      }
      pending = (bits << 1) << (31 - pendingBits);
    }
    // The last byte is filled up with ones.
    return putBytes(view, size, pending | (-1 >>> pendingBits), (pendingBits + 7) >> 3);
  }

  return (parts, maxTokens) => {
    const tokens = borrow.tokens(maxTokens);
    counts.fill(0);
    means.fill(0);
    let total = 0;
    for (const part of parts) {
      tokens.set(part, total);
      count(tokens, total, total + part.length);
      total += part.length;
    }
    const tables = [0, 1, 2, 3].map(chooseCodes);
    const bitCount = counts.reduce((sum, times, kind) => sum + times * lengths[kind], 0);
    const bytes = borrow.bytes(2 * Math.ceil(bitCount / 8) + 2);
    const size = pack(tokens.subarray(0, total), new DataView(bytes.buffer));
    return { tables, bytes: bytes.subarray(0, size) };
  };
}
