// Image files for tests. The PNGs are written here from the specification, with node:zlib.
import { crc32, deflateSync } from 'node:zlib';
import sharp from 'sharp';

const uint32 = (n: number) => Buffer.from([n >>> 24, n >>> 16, n >>> 8, n]);

export function chunk(type: string, body: ArrayLike<number> = []) {
  const named = Buffer.concat([Buffer.from(type), Buffer.from(body as number[])]);
  return Buffer.concat([uint32(body.length), named, uint32(crc32(named))]);
}

export const header = (width: number, height: number, depth = 8, colorType = 6, interlace = 0) =>
  chunk('IHDR', [...uint32(width), ...uint32(height), depth, colorType, 0, 0, interlace]);

export const pngOf = (...chunks: Buffer[]) =>
  Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...chunks, chunk('IEND')]);

const CHANNELS = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const DEPTHS = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };

export const PNG_KINDS = Object.entries(DEPTHS).flatMap(([type, depths]) =>
  depths.flatMap((depth) =>
    [0, 1].flatMap((interlace) =>
      (Number(type) < 4 ? [false, true] : [false]).map((tRNS) => ({
        colorType: Number(type),
        depth,
        interlace,
        tRNS,
      })),
    ),
  ),
);

/** The pass of each pixel in a block of 8×8. */
const ADAM7 = [
  '16462646',
  '77777777',
  '56565656',
  '77777777',
  '36463646',
  '77777777',
  '56565656',
  '77777777',
];

/**
 * A PNG of noise. Any bytes are valid after any filter, so the rows are random as they are stored.
 * The first row is black, which is the transparent colour if there is one.
 */
export function noisePng({ colorType, depth, interlace, tRNS }, width: number, height: number) {
  let seed = width * 31 + depth;
  const noise = (length: number) =>
    Array.from({ length }, () => (seed = (seed * 48271) % 0x7fffffff) & 255);
  const rows: number[][] = [];
  for (const pass of interlace ? '1234567' : '0') {
    for (let y = 0; y < height; y++) {
      const count = [...Array(width).keys()].filter(
        (x) => !interlace || ADAM7[y % 8][x % 8] === pass,
      ).length;
      const bytes = noise(Math.ceil((count * CHANNELS[colorType] * depth) / 8));
      if (count > 0) rows.push([rows.length % 5, ...(rows.length ? bytes : bytes.fill(0))]);
    }
  }
  const data = deflateSync(Buffer.from(rows.flat()));
  return pngOf(
    header(width, height, depth, colorType, interlace),
    ...(colorType === 3 ? [chunk('PLTE', noise(3 << depth))] : []),
    ...(tRNS
      ? [
          chunk(
            'tRNS',
            colorType === 3 ? noise(1 << (depth - 1)) : Array(2 * CHANNELS[colorType]).fill(0),
          ),
        ]
      : []),
    chunk('IDAT', data.subarray(0, 7)),
    chunk('IDAT', data.subarray(7)),
  );
}

/** A smooth picture with no symmetry, for sharp to save. */
export function photo(width = 45, height = 27) {
  const data = Buffer.alloc(width * height * 3);
  for (let i = 0; i < width * height; i++) {
    data.set([((i % width) * 255) / width, ((i / width) * 255) / height, 90], i * 3);
  }
  return sharp(data, { raw: { width, height, channels: 3 } });
}

/** A file as libvips reads it: upright, in straight RGBA. */
export async function throughSharp(file: Uint8Array) {
  const { data, info } = await sharp(file)
    .rotate()
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}
