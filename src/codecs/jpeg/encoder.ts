// A Grid as a baseline JPEG file (ITU T.81), with Huffman codes that are made for the picture.
import { joinBytes, scratch, type Bytes } from '../bytes';
import type { Grid } from '../grid';
import { HuffmanCode } from '../huffman';
import type { Quantizer } from './dct';
import { KIND_BITS, Scan } from './scan';

const [START, END] = [0xd8, 0xd9];
const [JFIF, QUANTIZERS, FRAME, CODES, SCAN] = [0xe0, 0xdb, 0xc0, 0xc4, 0xda];
const KIND = (1 << KIND_BITS) - 1;
/** No code may be all ones. So each table is built with one symbol more, which then gets no code. */
const SPARE_SYMBOL = 256;

const huffman = new HuffmanCode(SPARE_SYMBOL + 1, 16);
// For each kind of token: how many the scan has, its code with room for the extra bits, and their length.
const counts = new Int32Array(KIND + 1);
const codes = new Int32Array(KIND + 1);
const lengths = new Uint8Array(KIND + 1);
const borrowBytes = scratch(Uint8Array);

const uint16 = (n: number): number[] => [n >> 8, n & 255];

const segment = (marker: number, data: readonly number[]): number[] =>
  [0xff, marker].concat(uint16(data.length + 2), data);

/** Chooses the codes of one of the four tables, and returns its description for the file. */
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

function countTokens({ tokens, count }: Scan): void {
  counts.fill(0);
  for (let i = 0; i < count; i++) counts[tokens[i] & KIND]++;
}

/** Packs the tokens' bits, highest first. A byte 0xff would start a marker, so a 0 follows each. */
function pack({ tokens, count }: Scan): Uint8Array {
  const bitCount = counts.reduce((sum, times, kind) => sum + times * lengths[kind], 0);
  const bytes = borrowBytes(2 * Math.ceil(bitCount / 8) + 2);
  let size = 0;
  /** The bits that are not yet written, from the highest down. */
  let pending = 0;
  let pendingBits = 0;
  for (let i = 0; i < count; i++) {
    const kind = tokens[i] & KIND;
    const bits = codes[kind] | (tokens[i] >> KIND_BITS);
    pendingBits += lengths[kind];
    if (pendingBits < 32) {
      pending |= bits << (32 - pendingBits);
      continue;
    }
    pendingBits -= 32;
    size = putBytes(bytes, size, pending | (bits >>> pendingBits), 4);
    pending = pendingBits === 0 ? 0 : bits << (32 - pendingBits);
  }
  // The last byte is filled up with ones.
  size = putBytes(bytes, size, pending | (-1 >>> pendingBits), (pendingBits + 7) >> 3);
  return bytes.subarray(0, size);
}

/** Puts the highest `count` bytes of a word at `size`, and returns the new size. */
function putBytes(bytes: Uint8Array, size: number, word: number, count: number): number {
  let at = size;
  for (let i = 0; i < count; i++) {
    const byte = (word >> (24 - 8 * i)) & 255;
    bytes[at++] = byte;
    if (byte === 255) bytes[at++] = 0;
  }
  return at;
}

/** What is transparent lies on white. */
export function encodeJpeg(grid: Grid, quantizers: readonly Quantizer[]): Bytes {
  const scan = new Scan(grid, quantizers);
  countTokens(scan);
  const head = [0xff, START].concat(
    // "JFIF", version 1.1, square pixels, and no thumbnail.
    segment(JFIF, [0x4a, 0x46, 0x49, 0x46, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0]),
    ...quantizers.map(({ steps }, i) => segment(QUANTIZERS, [i, ...steps])),
    // Three components of 8 bits, each with its number, its blocks across and down, and its quantiser.
    segment(FRAME, [
      8,
      ...uint16(grid.height),
      ...uint16(grid.width),
      3,
      1,
      0x22,
      0,
      2,
      0x11,
      1,
      3,
      0x11,
      1,
    ]),
    ...[0, 1, 2, 3].map((table) => segment(CODES, chooseCodes(table))),
    // Each component with its two tables, and then that all 64 frequencies follow at once.
    segment(SCAN, [3, 1, 0x00, 2, 0x11, 3, 0x11, 0, 63, 0]),
  );
  return joinBytes([new Uint8Array(head), pack(scan), Uint8Array.of(0xff, END)]);
}
