// A lossless animated PNG, in RGBA.
import { joinBytes, uint16, uint32 } from '../../codecs/bytes';
import { header, pngFile, type Chunk } from '../../codecs/png/chunks';
import { compressRgba } from '../../codecs/png/encoder';
import type { Patch, PatchFormat } from './patches';

/** What becomes of a frame's box before the next: it is kept as it is. */
const KEEP = 0;

/** A frame's two chunks. All but the first frame's data are numbered in one sequence. */
function frameChunks({ box, blends, data, delay }: Patch, frame: number): Chunk[] {
  const sequence = Math.max(0, 2 * frame - 1);
  const place = [sequence, box.w, box.h, box.x, box.y].flatMap(uint32);
  return [
    ['fcTL', Uint8Array.of(...place, ...uint16(delay), ...uint16(1000), KEEP, Number(blends))],
    frame === 0
      ? ['IDAT', data]
      : ['fdAT', joinBytes([new Uint8Array(uint32(sequence + 1)), data])],
  ];
}

/** `plays` is 0 for ever. */
export const apngFormat = (plays: number): PatchFormat => ({
  alignment: 1,
  compress: compressRgba,
  file: (patches) =>
    pngFile([
      header(patches[0].box.w, patches[0].box.h, 4),
      ['acTL', [patches.length, plays].flatMap(uint32)],
      ...patches.flatMap(frameChunks),
    ]),
});
