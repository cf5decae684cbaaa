// One dynamic block of deflate (RFC 1951, 3.2.7), in which every match has the same distance.
import type { BitWriter } from './bits';
import { huffmanCode } from './huffman';

export const SHORTEST_MATCH = 3;
export const LONGEST_MATCH = 258;
/** A token is a literal byte, or `MATCH` plus the length of a match. */
export const MATCH = 256 - SHORTEST_MATCH;

const TOKENS = 512;
const SYMBOLS = 286;
const END_OF_BLOCK = 256;
const [FEW_ZEROS, MANY_ZEROS] = [17, 18];
const CODE_LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

// Scratch space. A code is its bits << 5 | their number.
const tokenCounts = new Int32Array(TOKENS);
const tokenCodes = new Int32Array(TOKENS);
const symbolCounts = new Int32Array(SYMBOLS);
const symbolCodes = new Int32Array(SYMBOLS);
const headerCounts = new Int32Array(19);
const headerCodes = new Int32Array(19);
/** The header's symbols, each with the value of its extra bits << 5. */
const header = new Int32Array(SYMBOLS + 4);

/** How many extra bits follow the symbol of the match whose token is `256 + n`. */
const extraBits = (n: number): number => (n < 8 || n === 255 ? 0 : 29 - Math.clz32(n));
const matchSymbol = (n: number): number =>
  n === 255 ? 285 : 257 + 4 * extraBits(n) + (n >> extraBits(n));

function countTokens(tokens: Uint16Array, count: number): void {
  tokenCounts.fill(0);
  for (let i = 0; i < count; i++) tokenCounts[tokens[i]]++;
}

function chooseCodes(distanceBit: number): void {
  symbolCounts.fill(0, 256).set(tokenCounts.subarray(0, 256));
  symbolCounts[END_OF_BLOCK] = 1;
  for (let n = 0; n < 256; n++) {
    if (tokenCounts[256 + n] > 0) symbolCounts[matchSymbol(n)] += tokenCounts[256 + n];
  }
  huffmanCode(symbolCounts, 15, symbolCodes);
  tokenCodes.set(symbolCodes);
  for (let n = 0; n < 256; n++) {
    if (tokenCounts[256 + n] === 0) continue;
    const code = symbolCodes[matchSymbol(n)];
    const extra = extraBits(n);
    const tail = (n & ((1 << extra) - 1)) | (distanceBit << extra);
    tokenCodes[256 + n] = code + (tail << ((code & 31) + 5)) + extra + 1;
  }
}

/** Lists the length of every code, and returns the list's size. The first and last distance get a bit each. */
function listLengths(distances: number): number {
  let size = 0;
  for (let symbol = 0; symbol < SYMBOLS;) {
    let zeros = 0;
    while (zeros < 138 && symbol + zeros < SYMBOLS && symbolCodes[symbol + zeros] === 0) zeros++;
    if (zeros < 3) header[size++] = symbolCodes[symbol] & 31;
    else
      header[size++] =
        zeros < 11 ? FEW_ZEROS | ((zeros - 3) << 5) : MANY_ZEROS | ((zeros - 11) << 5);
    symbol += zeros < 3 ? 1 : zeros;
  }
  for (let i = 1; i <= distances; i++) header[size++] = i === 1 || i === distances ? 1 : 0;
  return size;
}

function writeHeader(bits: BitWriter, distances: number, last: boolean): void {
  const size = listLengths(distances);
  headerCounts.fill(0);
  for (let i = 0; i < size; i++) headerCounts[header[i] & 31]++;
  huffmanCode(headerCounts, 7, headerCodes);

  bits.write((last ? 1 : 0) | (2 << 1), 3);
  bits.write((SYMBOLS - 257) | ((distances - 1) << 5) | ((CODE_LENGTH_ORDER.length - 4) << 10), 14);
  for (const symbol of CODE_LENGTH_ORDER) bits.write(headerCodes[symbol] & 31, 3);
  for (let i = 0; i < size; i++) {
    const symbol = header[i] & 31;
    bits.write(headerCodes[symbol] >> 5, headerCodes[symbol] & 31);
    if (symbol >= FEW_ZEROS) bits.write(header[i] >> 5, symbol === FEW_ZEROS ? 3 : 7);
  }
}

/** Writes the first `count` tokens. `distance` is from 1 to 4. */
export function writeBlock(
  bits: BitWriter,
  tokens: Uint16Array,
  count: number,
  distance: number,
  last: boolean,
): void {
  countTokens(tokens, count);
  if (count === 0) tokenCounts[0] = 1; // A code needs two symbols, and the end is one.
  chooseCodes(distance > 1 ? 1 : 0);
  bits.reserve(3 * count + 1024);
  writeHeader(bits, Math.max(2, distance), last);
  bits.writeCodes(tokens, count, tokenCodes);
  bits.write(symbolCodes[END_OF_BLOCK] >> 5, symbolCodes[END_OF_BLOCK] & 31);
}
