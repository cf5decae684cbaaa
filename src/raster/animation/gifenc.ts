// The two parts of gifenc that are used. It ships no types, and its own writer cannot place a frame.
// @ts-expect-error No types.
import lzwEncode from 'gifenc/src/lzwEncode.js';
// @ts-expect-error No types.
import pnnQuantize from 'gifenc/src/pnnquant2.js';

/** A GIF frame's image data: its code size, and its LZW codes in blocks. */
export const lzw = lzwEncode as (
  w: number,
  h: number,
  indices: Uint8Array,
  bits: number,
) => Uint8Array;

/** Up to `count` colours, as red, green and blue, that stand well for the RGBA pixels of a whole buffer. */
export const quantize = pnnQuantize as (rgba: Uint8Array, count: number) => number[][];
