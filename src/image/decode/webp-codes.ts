// The bits of a lossless WebP, and the Huffman codes that they describe (RFC 9649, 3.7.2).
import { EXTRA_BITS, MANY_ZEROS, reversed, REPEAT_LAST } from '../../codecs/huffman';
import { LENGTH_ORDER } from '../../codecs/webp/lossless';
import { damaged, viewOf } from './file';

const MAX_LENGTH = 15;
const ROOT_BITS = 8;
const ROOT_SIZE = 1 << ROOT_BITS;

/**
 * A Huffman code as a table that is indexed by the next ROOT_BITS bits. An entry is 16 times a symbol,
 * plus the length of its code. If that is longer, the entry is 16 times the start of a second table
 * for the remaining bits, plus the length of the longest code there.
 */
export type Code = Uint16Array;

/** Reads bits from bytes, lowest first. */
export class BitReader {
  private readonly view: DataView;
  private readonly length: number;
  private position = 0;

  constructor(bytes: Uint8Array) {
    const padded = new Uint8Array(bytes.length + 4);
    padded.set(bytes);
    this.view = viewOf(padded);
    this.length = 8 * bytes.length;
  }

  /** A number of up to 24 bits. */
  read(count: number): number {
    const bits = this.peek() & ((1 << count) - 1);
    this.skip(count);
    return bits;
  }

  symbol(code: Code): number {
    const bits = this.peek();
    let entry = code[bits & (ROOT_SIZE - 1)];
    if ((entry & 15) > ROOT_BITS)
      entry = code[(entry >> 4) + ((bits & ((1 << (entry & 15)) - 1)) >> ROOT_BITS)];
    this.skip(entry & 15);
    return entry >> 4;
  }

  private peek(): number {
    return this.view.getInt32(this.position >> 3, true) >> (this.position & 7);
  }

  private skip(count: number): void {
    this.position += count;
    if (this.position > this.length) damaged('WebP', 'it has too few pixels for its size');
  }
}

/** The canonical code whose symbols have these lengths. A single symbol takes no bits. */
function codeOf(lengths: Uint8Array): Code {
  const symbols: number[] = [];
  const nextCode = new Array<number>(MAX_LENGTH + 2).fill(0);
  for (let symbol = 0; symbol < lengths.length; symbol++) {
    if (lengths[symbol] === 0) continue;
    symbols.push(symbol);
    nextCode[lengths[symbol] + 1] += 2;
  }
  if (symbols.length === 1) return new Uint16Array(ROOT_SIZE).fill(symbols[0] << 4);
  // Each length's first code follows the last of the length before.
  for (let length = 2; length < nextCode.length; length++)
    nextCode[length] += 2 * nextCode[length - 1];
  const isComplete = nextCode[MAX_LENGTH + 1] === 2 << MAX_LENGTH;
  if (!isComplete) damaged('WebP', 'a Huffman code is invalid');

  const codes = symbols.map((symbol) => reversed(nextCode[lengths[symbol]]++, lengths[symbol]));
  /** For each entry of the first table, the longest code that starts with its bits. */
  const longest = new Array<number>(ROOT_SIZE).fill(ROOT_BITS);
  symbols.forEach((symbol, i) => {
    const root = codes[i] & (ROOT_SIZE - 1);
    longest[root] = Math.max(longest[root], lengths[symbol]);
  });
  let size = ROOT_SIZE;
  const links = longest.map((length) => {
    const start = size;
    if (length > ROOT_BITS) size += 1 << (length - ROOT_BITS);
    return (start << 4) | length;
  });

  const table = new Uint16Array(size);
  table.set(links);
  symbols.forEach((symbol, i) => {
    const length = lengths[symbol];
    const link = length > ROOT_BITS ? links[codes[i] & (ROOT_SIZE - 1)] : ROOT_BITS;
    const shift = length > ROOT_BITS ? ROOT_BITS : 0;
    // The entry is repeated for all the bits that may follow its code.
    for (let bits = codes[i]; bits < 1 << (link & 15); bits += 1 << length)
      table[(link >> 4) + (bits >> shift)] = (symbol << 4) | length;
  });
  return table;
}

/** Fills `lengths` from a list that has a Huffman code of its own. */
function readLengths(bits: BitReader, lengths: Uint8Array): void {
  const listLengths = new Uint8Array(LENGTH_ORDER.length);
  const count = 4 + bits.read(4);
  for (let i = 0; i < count; i++) listLengths[LENGTH_ORDER[i]] = bits.read(3);
  const listCode = codeOf(listLengths);
  const sizeBits = bits.read(1) ? 2 + 2 * bits.read(3) : 0;
  const listSize = sizeBits > 0 ? 2 + bits.read(sizeBits) : lengths.length;
  if (listSize > lengths.length) damaged('WebP', 'a Huffman code has too many symbols');

  let lastLength = 8;
  for (let i = 0, symbol = 0; i < listSize && symbol < lengths.length; i++) {
    const item = bits.symbol(listCode);
    if (item < REPEAT_LAST) {
      lengths[symbol++] = item;
      lastLength = item || lastLength;
      continue;
    }
    const repeats = (item === MANY_ZEROS ? 11 : 3) + bits.read(EXTRA_BITS[item - REPEAT_LAST]);
    if (symbol + repeats > lengths.length) damaged('WebP', 'a Huffman code has too many symbols');
    if (item === REPEAT_LAST) lengths.fill(lastLength, symbol, symbol + repeats);
    symbol += repeats;
  }
}

/** Reads the description of a code for `size` symbols. */
export function readCode(bits: BitReader, size: number): Code {
  const lengths = new Uint8Array(size);
  const isSimple = bits.read(1);
  if (isSimple) {
    const hasTwo = bits.read(1);
    const firstBits = bits.read(1) ? 8 : 1;
    lengths[bits.read(firstBits)] = 1;
    if (hasTwo) lengths[bits.read(8)] = 1;
  } else readLengths(bits, lengths);
  return codeOf(lengths);
}
