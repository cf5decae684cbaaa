// ICC profiles and PNG colour chunks for tests, written from their specifications.
import { deflateSync } from 'node:zlib';
import { chunk } from './image-files';

const uint32 = (...values: number[]) =>
  Buffer.from(values.flatMap((n) => [n >>> 24, n >>> 16, n >>> 8, n]));
const fixed = (...values: number[]) => uint32(...values.map((it) => Math.round(it * 65_536)));
const tag = (type: string, ...parts: Buffer[]) =>
  Buffer.concat([Buffer.from(type), uint32(0), ...parts]);

const xyz = (...values: number[]) => tag('XYZ ', fixed(...values));
const power = (exponent: number) => tag('curv', uint32(1, Math.round(exponent * 256) << 16));
const formula = (kind: number, ...values: number[]) =>
  tag('para', uint32(kind << 16), fixed(...values));
const table = (length: number, curve: (value: number) => number) =>
  tag(
    'curv',
    uint32(length),
    Buffer.from(
      Uint16Array.from({ length }, (_, i) => 65_535 * curve(i / (length - 1))).buffer,
    ).swap16(),
  );

const D50 = [0.9642, 1, 0.8249];

function profile(model: string, curvesAndPrimaries: Record<string, Buffer>) {
  const tags = Object.entries({ wtpt: xyz(...D50), ...curvesAndPrimaries });
  let end = 132 + 12 * tags.length;
  const entries = tags.flatMap(([name, { length }]) => [
    Buffer.from(name),
    uint32((end += length) - length, length),
  ]);
  const header = Buffer.alloc(128);
  header.set(uint32(end, 0, 0x04000000));
  header.write(`mntr${model}XYZ `, 12);
  header.write('acsp', 36);
  header.set(fixed(...D50), 68);
  return Buffer.concat([header, uint32(tags.length), ...entries, ...tags.map(([, data]) => data)]);
}

const adobePrimaries = (rTRC: Buffer, gTRC = rTRC, bTRC = rTRC) =>
  profile('RGB ', {
    rXYZ: xyz(0.60974, 0.31111, 0.01947),
    gXYZ: xyz(0.20528, 0.62567, 0.06087),
    bXYZ: xyz(0.14919, 0.06322, 0.74457),
    rTRC,
    gTRC,
    bTRC,
  });

export const PROFILES: Record<string, Buffer> = {
  'Adobe RGB': adobePrimaries(power(563 / 256)),
  tables: adobePrimaries(table(64, (it) => it ** 1.8)),
  'a formula for each channel': adobePrimaries(
    formula(0, 1.8),
    formula(3, 1 / 0.45, 1 / 1.099, 0.099 / 1.099, 1 / 4.5, 0.081),
    formula(1, 2, 1.1, -0.1),
  ),
  'grey with a gamma of 1.8': profile('GRAY', { kTRC: power(1.8) }),
};

/** A JPEG with a profile in two pieces, of which the second comes first. */
export function withProfile(jpeg: Buffer, icc: Buffer) {
  const half = icc.length >> 1;
  const pieces = [icc.subarray(0, half), icc.subarray(half)].map((piece, i) => {
    const start = uint32(0xffe20000 + 16 + piece.length);
    return Buffer.concat([start, Buffer.from('ICC_PROFILE\0'), Buffer.of(i + 1, 2), piece]);
  });
  return Buffer.concat([jpeg.subarray(0, 2), ...pieces.reverse(), jpeg.subarray(2)]);
}

const pngNumbers = (type: string, values: number[]) =>
  chunk(type, uint32(...values.map((it) => Math.round(it * 100_000))));

export const gamma = (value: number) => pngNumbers('gAMA', [value]);
export const chromaticities = (...values: number[]) => pngNumbers('cHRM', values);
export const profileChunk = (icc: Buffer) =>
  chunk('iCCP', Buffer.concat([Buffer.from('name\0\0'), deflateSync(icc)]));

/** A PNG with more chunks after its header. */
export const withChunks = (png: Buffer, ...chunks: Buffer[]) =>
  Buffer.concat([png.subarray(0, 33), ...chunks, png.subarray(33)]);
