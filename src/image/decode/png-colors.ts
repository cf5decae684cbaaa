// A row of a PNG's samples, of any colour type and depth, as packed colours.
import { packedAt, type Packed } from '../../color/packed';
import { damaged } from './file';
import { GREY, GREY_ALPHA, INDEXED, RGB, RGBA, type Chunks } from './png-chunks';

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

/** An index past the palette's end is black, as in browsers. */
function paletteOf({ palette, transparency }: Chunks): Int32Array {
  if (!palette) return damaged('PNG', 'it has no palette');
  return new Int32Array(256).map((_, i) =>
    rgba(palette[3 * i], palette[3 * i + 1], palette[3 * i + 2], transparency?.[i] ?? 255),
  );
}

export function colorReader(chunks: Chunks): ColorReader {
  const { header, transparency } = chunks;
  const { colorType, depth, channels } = header;
  if (colorType === RGBA && depth === 8) return packedAt;

  const sample = sampleReader(depth);
  const most = 2 ** depth - 1;
  const byte = (value: number): number => (depth === 8 ? value : Math.round((value * 255) / most));
  // Without an alpha channel, the file may name the samples of one colour that is transparent.
  const clear = [0, 1, 2].map((i) =>
    transparency?.length === 2 * channels ? sampleReader(16)(transparency, i) & most : -1,
  );
  switch (colorType) {
    case INDEXED: {
      const colors = paletteOf(chunks);
      return (row, x) => colors[sample(row, x)];
    }
    case GREY:
      return (row, x) => {
        const grey = sample(row, x);
        return (byte(grey) * 0x010101) | (grey === clear[0] ? 0 : 255 << 24);
      };
    case GREY_ALPHA:
      return (row, x) =>
        (byte(sample(row, 2 * x)) * 0x010101) | (byte(sample(row, 2 * x + 1)) << 24);
    case RGB:
      return (row, x) => {
        const red = sample(row, 3 * x);
        const green = sample(row, 3 * x + 1);
        const blue = sample(row, 3 * x + 2);
        const isClear = red === clear[0] && green === clear[1] && blue === clear[2];
        return rgba(byte(red), byte(green), byte(blue), isClear ? 0 : 255);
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
