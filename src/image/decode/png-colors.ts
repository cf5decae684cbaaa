// A PNG's samples, of any colour type and depth, as packed colours, and the space that those are in.
import { fail } from '../../check/expect';
import type { Packed } from '../../color/packed';
import {
  primariesOf,
  SRGB_CHROMATICITIES,
  srgbCurve,
  type ColorSpace,
  type Curve,
} from './color-space';
import { damaged, paletteColors, viewOf } from './file';
import { profileSpace } from './icc';
import { GREY, GREY_ALPHA, INDEXED, inflate, RGB, type Chunks } from './png-chunks';

/** The colour of the pixel numbered `x` in an unfiltered row. */
export type ColorReader = (row: Uint8Array, x: number) => Packed;

type SampleReader = (row: Uint8Array, index: number) => number;

function sampleReader(depth: number): SampleReader {
  if (depth === 8) return (row, i) => row[i];
  if (depth === 16) return (row, i) => (row[2 * i] << 8) | row[2 * i + 1];
  return (row, i) =>
    (row[(i * depth) >> 3] >> (8 - depth - ((i * depth) & 7))) & ((1 << depth) - 1);
}

const rgba = (red: number, green: number, blue: number, alpha: number): Packed =>
  red | (green << 8) | (blue << 16) | (alpha << 24);

export function colorReader(chunks: Chunks): ColorReader {
  const { colorType, depth, channels } = chunks.header;
  const transparency = chunks.others.get('tRNS');
  if (colorType === RGB && depth === 8 && !transparency)
    return (row, x) => rgba(row[3 * x], row[3 * x + 1], row[3 * x + 2], 255);

  const sample = sampleReader(depth);
  const max = 2 ** depth - 1;
  const byte = (value: number): number => (depth === 8 ? value : Math.round((value * 255) / max));
  // Without an alpha channel, the file may name the samples of one colour that is transparent.
  const transparent = [0, 1, 2].map((i) =>
    transparency?.length === 2 * channels ? sampleReader(16)(transparency, i) & max : -1,
  );
  switch (colorType) {
    case INDEXED: {
      const palette = chunks.others.get('PLTE') ?? damaged('PNG', 'it has no palette');
      const colors = paletteColors(palette, transparency);
      return (row, x) => colors[sample(row, x)];
    }
    case GREY:
      return (row, x) => {
        const grey = sample(row, x);
        return (byte(grey) * 0x010101) | (grey === transparent[0] ? 0 : 255 << 24);
      };
    case GREY_ALPHA:
      return (row, x) =>
        (byte(sample(row, 2 * x)) * 0x010101) | (byte(sample(row, 2 * x + 1)) << 24);
    case RGB:
      return (row, x) => {
        const red = sample(row, 3 * x);
        const green = sample(row, 3 * x + 1);
        const blue = sample(row, 3 * x + 2);
        const isTransparent =
          red === transparent[0] && green === transparent[1] && blue === transparent[2];
        return rgba(byte(red), byte(green), byte(blue), isTransparent ? 0 : 255);
      };
    default:
      return (row, x) =>
        rgba(
          byte(sample(row, 4 * x)),
          byte(sample(row, 4 * x + 1)),
          byte(sample(row, 4 * x + 2)),
          byte(sample(row, 4 * x + 3)),
        );
  }
}

/** Profiles of the kinds that are applied have a few kilobytes. */
const MAX_PROFILE_BYTES = 1 << 20;

/** The chunk holds a name, two zeros and the compressed profile, which starts with its length. */
function profileOf(chunk: Uint8Array): Uint8Array | undefined {
  const compressed = chunk.subarray(chunk.indexOf(0) + 2);
  const start = inflate(compressed, 4);
  const length = start ? viewOf(start).getUint32(0) : Infinity;
  return length <= MAX_PROFILE_BYTES ? inflate(compressed, length) : undefined;
}

/** The `count` numbers of a chunk, which are stored in units of 1/100,000. */
const numbersOf = (chunk: Uint8Array | undefined, count: number): number[] | undefined =>
  chunk?.length === 4 * count
    ? Array.from({ length: count }, (_, i) => viewOf(chunk).getUint32(4 * i) / 100_000)
    : undefined;

const spaceOf = (curve: Curve, chromaticities: readonly number[]): ColorSpace => ({
  curves: [curve, curve, curve],
  primaries: primariesOf(chromaticities),
});

const D65 = [0.3127, 0.329];
const ILLUMINANT_C = [0.31, 0.316];
const P3 = [0.68, 0.32, 0.265, 0.69, 0.15, 0.06];
const SMPTE_C = [...D65, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07];

/** The white and the primaries that a cICP chunk names, by their code points in ITU-T H.273. */
const CHROMATICITIES: Readonly<Record<number, number[] | undefined>> = {
  1: SRGB_CHROMATICITIES,
  4: [...ILLUMINANT_C, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08],
  5: [...D65, 0.64, 0.33, 0.29, 0.6, 0.15, 0.06],
  6: SMPTE_C,
  7: SMPTE_C,
  8: [...ILLUMINANT_C, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049],
  9: [...D65, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046],
  10: [1 / 3, 1 / 3, 1, 0, 0, 1, 0, 0],
  11: [0.314, 0.351, ...P3],
  12: [...D65, ...P3],
  22: [...D65, 0.63, 0.34, 0.295, 0.605, 0.155, 0.077],
};

/** The curves of video are shown with the gamma of ITU-R BT.1886, as in browsers. */
const videoCurve: Curve = (value) => value ** 2.4;

/** The same for its transfer function. */
const CURVES: Readonly<Record<number, Curve | undefined>> = {
  1: videoCurve,
  4: (value) => value ** 2.2,
  5: (value) => value ** 2.8,
  6: videoCurve,
  7: (value) => (value < 0.0913 ? value / 4 : ((value + 0.1115) / 1.1115) ** (1 / 0.45)),
  8: (value) => value,
  11: videoCurve,
  13: srgbCurve,
  14: videoCurve,
  15: videoCurve,
  17: (value) => (52.37 / 48) * value ** 2.6,
};
const [PQ, HLG] = [16, 18];

/** The colour space, from the first chunk that states it, in the standard's order. None is sRGB. */
export function colorSpaceOf({ header, others }: Chunks): ColorSpace | undefined {
  const [primaries, transfer, , isFullRange] = others.get('cICP') ?? [];
  const named = CHROMATICITIES[primaries];
  const curve = CURVES[transfer];
  if (named && curve && isFullRange) return spaceOf(curve, named);
  const chunk = others.get('iCCP');
  const profile = chunk && profileOf(chunk);
  const space = profile && profileSpace(profile, [GREY, GREY_ALPHA].includes(header.colorType));
  if (!space && (transfer === PQ || transfer === HLG))
    fail('image', 'this is an HDR PNG file: save it in sRGB or Display P3', 'UNSUPPORTED_FORMAT');
  if (profile) return space;
  const gamma = numbersOf(others.get('gAMA'), 1)?.[0];
  if (others.has('sRGB') || !gamma) return undefined;
  const chromaticities = numbersOf(others.get('cHRM'), 8) ?? SRGB_CHROMATICITIES;
  // Programs that write no sRGB chunk say sRGB with its chromaticities and a gamma of 1/2.2.
  const isSrgb =
    Math.abs(2.2 * gamma - 1) < 0.05 &&
    chromaticities.every((value, i) => Math.abs(value - SRGB_CHROMATICITIES[i]) < 0.001);
  return isSrgb ? undefined : spaceOf((value) => value ** (1 / gamma), chromaticities);
}
