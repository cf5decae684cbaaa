// The PNG container, for the images within markup and for the rasteriser's files.
import type { Bytes } from '../bytes';
import { crc32 } from './crc';

/** A chunk's four-letter type and its data. */
export type Chunk = readonly [type: string, data: ArrayLike<number>];

/** PNG's colour types, by the bytes in a pixel. */
const COLOR_TYPES = { 1: 3, 3: 2, 4: 6 };
const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];

export type PixelBytes = keyof typeof COLOR_TYPES;

export const uint16 = (n: number): number[] => [(n >> 8) & 255, n & 255];
export const uint32 = (n: number): number[] => [n >>> 24, (n >> 16) & 255, (n >> 8) & 255, n & 255];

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
    view.setInt32(end, crc32(file, at + 4, end));
    at = end + 4;
  }
  return file;
}
