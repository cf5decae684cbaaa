// The PNG container, for the images within markup and for the rasteriser's files.
import { uint32, type Bytes } from '../bytes';

/** Eight tables of 256 entries, so that a step takes eight bytes. */
let tables: Int32Array | undefined;

function makeTables(): Int32Array {
  const made = new Int32Array(2048);
  for (let byte = 0; byte < 256; byte++) {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    made[byte] = crc;
  }
  for (let i = 256; i < 2048; i++) made[i] = (made[i - 256] >>> 8) ^ made[made[i - 256] & 255];
  return made;
}

/** What four bytes add to the CRC, by the four tables from `first` on. */
const step = (table: Int32Array, first: number, word: number): number =>
  table[first + 768 + (word & 255)] ^
  table[first + 512 + ((word >> 8) & 255)] ^
  table[first + 256 + ((word >> 16) & 255)] ^
  table[first + (word >>> 24)];

/**
 * The CRC-32 of the bytes from `from` up to `to`. node:zlib has one, but browsers do not, and
 * loading it takes longer than a first thumbnail's own drawing.
 */
export function crc32(view: DataView, from: number, to: number): number {
  const table = (tables ??= makeTables());
  let crc = -1;
  let at = from;
  for (; at + 8 <= to; at += 8) {
    crc =
      step(table, 1024, crc ^ view.getInt32(at, true)) ^
      step(table, 0, view.getInt32(at + 4, true));
  }
  for (; at < to; at++) crc = (crc >>> 8) ^ table[(crc ^ view.getUint8(at)) & 255];
  return ~crc;
}

/** A chunk's four-letter type and its data. */
export type Chunk = readonly [type: string, data: ArrayLike<number>];

/** PNG's colour types, by the bytes in a pixel. */
const COLOR_TYPES = { 1: 3, 3: 2, 4: 6 };
const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];

export type PixelBytes = keyof typeof COLOR_TYPES;

export const header = (width: number, height: number, pixelBytes: PixelBytes): Chunk => [
  'IHDR',
  uint32(width).concat(uint32(height), 8, COLOR_TYPES[pixelBytes], 0, 0, 0),
];

/** A whole file, in a buffer of its own: the signature, these chunks, and the end. */
export function pngFile(chunks: readonly Chunk[]): Bytes {
  const all: Chunk[] = [...chunks, ['IEND', []]];
  const file = new Uint8Array(all.reduce((size, [, data]) => size + 12 + data.length, 8));
  const view = new DataView(file.buffer);
  file.set(SIGNATURE);
  let at = SIGNATURE.length;
  for (const [type, data] of all) {
    const end = at + 8 + data.length;
    view.setUint32(at, data.length);
    for (let i = 0; i < 4; i++) file[at + 4 + i] = type.charCodeAt(i);
    file.set(data, at + 8);
    view.setInt32(end, crc32(view, at + 4, end));
    at = end + 4;
  }
  return file;
}
