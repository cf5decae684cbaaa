// The two parts of gifenc that are used. It ships no types, and its own writer cannot place a frame.
// @ts-expect-error No types.
import lzwEncode from 'gifenc/src/lzwEncode.js';
// @ts-expect-error No types.
import pnnQuantize from 'gifenc/src/pnnquant2.js';

type Encode = (
  w: number,
  h: number,
  indices: Uint8Array,
  bits: number,
  output: undefined,
  ...scratch: [block: Uint8Array, keys: Int32Array, codes: Int32Array]
) => Uint8Array;

const TABLE_SIZE = 5003;
const [block, keys, codes] = [
  new Uint8Array(256),
  new Int32Array(TABLE_SIZE),
  new Int32Array(TABLE_SIZE),
];

/** A GIF frame's image data: its code size, and its LZW codes in blocks. */
export const lzw = (indices: Uint8Array, bits: number): Uint8Array =>
  (lzwEncode as Encode)(indices.length, 1, indices, bits, undefined, block, keys, codes);

/** Up to `count` colours, as red, green and blue, that stand well for the RGBA pixels of a whole buffer. */
export const quantize = pnnQuantize as (rgba: Uint8Array, count: number) => number[][];
