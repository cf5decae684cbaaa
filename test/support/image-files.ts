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

/** `count` frames of 45×27, one above another. Each has a smooth alpha, and a clear margin. */
function frames(count: number) {
  const data = Buffer.alloc(45 * 27 * 4 * count);
  for (let i = 0; i < data.length / 4; i++) {
    const [x, y] = [i % 45, Math.floor(i / 45)];
    if (x > 5 && y % 27 > 3) data.set([5 * x, 3 * y, 90, 255 - 4 * x], 4 * i);
  }
  return sharp(data, { raw: { width: 45, height: 27 * count, channels: 4, pageHeight: 27 } });
}

export const fading = () => frames(1);
export const animation = () => frames(3);

/** An animated PNG of 2×1: a red still, which may be a frame, and then a blue pixel on the right. */
export function animatedPng(stillIsFrame: boolean) {
  const control = (sequence: number, width: number, left: number) =>
    chunk('fcTL', [
      ...[sequence, width, 1, left, 0].flatMap((n) => [...uint32(n)]),
      0,
      9,
      0,
      1,
      0,
      0,
    ]);
  const first = Number(stillIsFrame);
  return pngOf(
    header(2, 1),
    chunk('acTL', [...uint32(1 + first), ...uint32(0)]),
    ...(stillIsFrame ? [control(0, 2, 0)] : []),
    chunk('IDAT', deflateSync(Buffer.of(0, 255, 0, 0, 255, 255, 0, 0, 255))),
    control(first, 1, 1),
    chunk('fdAT', [...uint32(first + 1), ...deflateSync(Buffer.of(0, 0, 0, 255, 255))]),
  );
}

/** A GIF with a comment, and a frame of one red pixel at `left`, `top`. */
export const gifOf = (
  width: number,
  height: number,
  left: number,
  top: number,
  codes = [0x44, 0x01],
) =>
  Buffer.from(
    [
      [...Buffer.from('GIF89a'), width, 0, height, 0, 0x80, 0, 0, 255, 0, 0, 0, 0, 0],
      [0x21, 0xfe, 2, 104, 105, 0],
      [0x2c, left, 0, top, 0, 1, 0, 1, 0, 0, 2, codes.length, ...codes, 0, 0x3b],
    ].flat(),
  );

const markerAt = (file: Buffer, marker: number) => file.indexOf(Buffer.of(0xff, marker));
const spliced = (file: Buffer, from: number, to: number, bytes: number[]) =>
  Buffer.concat([file.subarray(0, from), Buffer.from(bytes), file.subarray(to)]);

/** What cameras do to a baseline colour JPEG with the standard Huffman tables. */
export const ODD_JPEGS: Record<string, (file: Buffer) => Buffer> = {
  'no Huffman tables': (file) => spliced(file, markerAt(file, 0xc4), markerAt(file, 0xda), []),
  'an unknown version of JFIF': (file) =>
    spliced(file, 2, 2, [...Buffer.from('ffe000104a46494600020100000100010000', 'hex')]),
  'no end marker': (file) => file.subarray(0, -2),
  'fill bytes before its scan': (file) =>
    spliced(file, markerAt(file, 0xda), markerAt(file, 0xda), [0xff, 0xff]),
  'fill bytes before its end': (file) => spliced(file, -2, -2, [0xff, 0xff]),
  'stray bytes before its end': (file) => spliced(file, -2, -2, Array(20).fill(7)),
  'zeros in the header of its scan': (file) =>
    spliced(file, markerAt(file, 0xda) + 11, markerAt(file, 0xda) + 14, [0, 0, 0]),
};
