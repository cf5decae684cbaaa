// The start of a dynamic block, which lists the length of every code (RFC 1951, 3.2.7).
import type { BitWriter } from './bits';
import { HuffmanCode } from './huffman';

// Three of the list's symbols stand for several lengths at once, and have extra bits for how many.
const [SAME_AGAIN, FEW_ZEROS, MANY_ZEROS] = [16, 17, 18];
const EXTRA_BITS = [2, 3, 7];
/** The order in which the lengths of the list's own code are written. */
const ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

export class HeaderWriter {
  private readonly code = new HuffmanCode(ORDER.length, 7);
  /** The list's symbols, each plus 32 times the value of its extra bits. */
  private readonly listed = new Int32Array(286 + 30);

  write(bits: BitWriter, symbols: HuffmanCode, distances: HuffmanCode): void {
    const { code, listed } = this;
    const size = this.list(distances, this.list(symbols, 0));
    code.build();
    let ordered = ORDER.length;
    while (ordered > 4 && code.lengths[ORDER[ordered - 1]] === 0) ordered--;

    bits.write((symbols.size - 257) | ((distances.size - 1) << 5) | ((ordered - 4) << 10), 14);
    for (let i = 0; i < ordered; i++) bits.write(code.lengths[ORDER[i]], 3);
    for (let i = 0; i < size; i++) {
      const symbol = listed[i] & 31;
      bits.write(code.codes[symbol], code.lengths[symbol]);
      if (symbol >= SAME_AGAIN) bits.write(listed[i] >> 5, EXTRA_BITS[symbol - SAME_AGAIN]);
    }
  }

  /** Adds a code's lengths to `listed` from `from` on, and returns where they end. */
  private list({ lengths, size }: HuffmanCode, from: number): number {
    const { listed } = this;
    let at = from;
    for (let symbol = 0; symbol < size;) {
      const length = lengths[symbol];
      const most = length === 0 ? 138 : symbol > 0 && lengths[symbol - 1] === length ? 6 : 1;
      const end = Math.min(size, symbol + most);
      let same = 1;
      while (symbol + same < end && lengths[symbol + same] === length) same++;
      if (same < 3) listed[at] = length;
      else if (length > 0) listed[at] = SAME_AGAIN + 32 * (same - 3);
      else if (same < 11) listed[at] = FEW_ZEROS + 32 * (same - 3);
      else listed[at] = MANY_ZEROS + 32 * (same - 11);
      this.code.counts[listed[at++] & 31]++;
      symbol += same < 3 ? 1 : same;
    }
    return at;
  }
}
