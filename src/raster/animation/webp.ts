// A lossless animated WebP (RFC 9649, 2.7).
import { chunk, littleEndian, webpFile } from '../../codecs/webp/chunks';
import { compressWebp } from '../../codecs/webp/encoder';
import type { Patch, PatchFormat } from './patches';

const [ANIMATED, HAS_ALPHA] = [0x02, 0x10];
const REPLACES = 0x02;

const uint24s = (...numbers: number[]): Uint8Array[] => numbers.map((n) => littleEndian(n, 3));

const frameChunk = ({ box, blends, data, delay }: Patch): Uint8Array =>
  chunk('ANMF', [
    ...uint24s(box.x / 2, box.y / 2, box.w - 1, box.h - 1, delay),
    Uint8Array.of(blends ? 0 : REPLACES),
    chunk('VP8L', [data]),
  ]);

/** `plays` is 0 for ever. */
export const webpFormat = (plays: number): PatchFormat => ({
  alignment: 2,
  compress: compressWebp,
  file: (patches) => {
    const { w, h } = patches[0].box;
    return webpFile([
      chunk('VP8X', [littleEndian(ANIMATED | HAS_ALPHA, 4), ...uint24s(w - 1, h - 1)]),
      // The background is transparent.
      chunk('ANIM', [littleEndian(0, 4), littleEndian(plays, 2)]),
      ...patches.map(frameChunk),
    ]);
  },
});
