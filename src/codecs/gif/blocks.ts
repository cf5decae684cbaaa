// The blocks of a GIF89a file.
import type { Packed } from '../../color/packed';
import type { Box } from '../../geometry/plane';
import { joinBytes } from '../bytes';
import { lzw } from './gifenc';

/** One frame, with a colour table of its own. Index 0 is transparent: it leaves a pixel as it was. */
export interface GifFrame {
  readonly box: Box;
  readonly indices: Uint8Array;
  readonly colors: readonly Packed[];
  /** Whether its box is made transparent before the next frame is drawn. */
  readonly clears: boolean;
}

const uint16le = (n: number): number[] => [n & 255, n >> 8];
const ascii = (text: string): Uint8Array => new TextEncoder().encode(text);

export const TRAILER = Uint8Array.of(0x3b);

/** The start of the file, with a global table of two blacks. `plays` is 0 for ever. */
export function screenBlocks({ w, h }: Box, plays: number): Uint8Array {
  const screen = [...ascii('GIF89a'), ...uint16le(w), ...uint16le(h), 0xf0, 0, 0, 0, 0, 0, 0, 0, 0];
  const repeats = [
    0x21,
    0xff,
    11,
    ...ascii('NETSCAPE2.0'),
    3,
    1,
    ...uint16le(Math.max(0, plays - 1)),
    0,
  ];
  return Uint8Array.from(plays === 1 ? screen : [...screen, ...repeats]);
}

/** `delay` is in hundredths of a second. */
export function frameBlocks({ box, indices, colors, clears }: GifFrame, delay: number): Uint8Array {
  const bits = Math.max(1, 32 - Math.clz32(colors.length - 1));
  const control = [0x21, 0xf9, 4, ((clears ? 2 : 1) << 2) | 1, ...uint16le(delay), 0, 0];
  const place = [0x2c, ...[box.x, box.y, box.w, box.h].flatMap(uint16le), 0x80 | (bits - 1)];
  const table = new Uint8Array(3 << bits).map(
    (_, i) => (colors[(i / 3) | 0] ?? 0) >> (8 * (i % 3)),
  );
  return joinBytes([Uint8Array.from(control.concat(place)), table, lzw(indices, bits)]);
}
