// What the encoder and the decoder of lossless WebP (RFC 9649, section 3) have in common.
import type { Packed } from '../../color/packed';

export const SIGNATURE = 0x2f;
/** The kinds of transform. */
export const [PREDICTOR, CROSS_COLOR, SUBTRACT_GREEN, COLOR_INDEXING] = [0, 1, 2, 3];

/** Green's symbols below this one are literals. From here on they are the length of a copy. */
export const COPY = 256;
/** From here on they are a slot of the colour cache. */
export const CACHED = COPY + 24;
export const DISTANCE_SYMBOLS = 40;
/** Distances up to this one are codes for nearby pixels. Any other is written plus this. */
export const NEARBY = 120;

/** The order in which the lengths of the code for code lengths are written. */
export const LENGTH_ORDER = [17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/** How many extra bits follow the symbol of a length or a distance. */
export const extraBits = (symbol: number): number => (symbol < 4 ? 0 : (symbol >> 1) - 1);

/** The slot of an ARGB colour in a cache of 2 to the power of `bits` colours. */
export const cacheSlot = (argb: number, bits: number): number =>
  Math.imul(argb, 0x1e35a7bd) >>> (32 - bits);

/** The prediction for the first pixel. */
export const BLACK = 0xff000000 | 0;

/**
 * Clamps two channels to bytes at once. Each has 16 bits, and holds 256 more than a value from -255
 * to 510. So its bit 9 is set above 255, and neither that nor bit 8 is set below 0.
 */
export function clampPair(pair: number): number {
  const isAbove = (pair >> 9) & 0x10001;
  const isWithin = (pair >> 8) & 0x10001;
  return (pair & Math.imul(isWithin, 255)) | Math.imul(isAbove, 255);
}

/** Red and blue, each in 16 bits. */
export const evenBytes = (color: Packed): number => color & 0xff00ff;
/** Green and alpha, each in 16 bits. */
export const oddBytes = (color: Packed): number => (color >> 8) & 0xff00ff;

/** The gradient predictor: `left + above - corner` in each channel, clamped. */
export function gradient(left: Packed, above: Packed, corner: Packed): Packed {
  const even = evenBytes(left) + evenBytes(above) + 0x1000100 - evenBytes(corner);
  const odd = oddBytes(left) + oddBytes(above) + 0x1000100 - oddBytes(corner);
  return clampPair(even) | (clampPair(odd) << 8);
}
