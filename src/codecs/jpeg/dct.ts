// The lossy step of JPEG: a block of 8×8 samples becomes frequencies, which are then rounded.
import { mismatch } from '../../check/expect';

// The tables of the standard's Annex K, row by row. libjpeg scales the same ones.
// prettier-ignore
const LUMA_STEPS = [
  16, 11, 10, 16,  24,  40,  51,  61,
  12, 12, 14, 19,  26,  58,  60,  55,
  14, 13, 16, 24,  40,  57,  69,  56,
  14, 17, 22, 29,  51,  87,  80,  62,
  18, 22, 37, 56,  68, 109, 103,  77,
  24, 35, 55, 64,  81, 104, 113,  92,
  49, 64, 78, 87, 103, 121, 120, 101,
  72, 92, 95, 98, 112, 100, 103,  99,
];
// prettier-ignore
const CHROMA_STEPS = [
  17, 18, 24, 47, 99, 99, 99, 99,
  18, 21, 26, 66, 99, 99, 99, 99,
  24, 26, 56, 99, 99, 99, 99, 99,
  47, 66, 99, 99, 99, 99, 99, 99,
  99, 99, 99, 99, 99, 99, 99, 99,
  99, 99, 99, 99, 99, 99, 99, 99,
  99, 99, 99, 99, 99, 99, 99, 99,
  99, 99, 99, 99, 99, 99, 99, 99,
];

const diagonal = (at: number): number => (at >> 3) + (at & 7);

/** The positions in a block from its lowest frequency to its highest: up one diagonal and down the next. */
export const ZIGZAG = Uint8Array.from({ length: 64 }, (_, at) => at).sort(
  (a, b) => diagonal(a) - diagonal(b) || (diagonal(a) % 2 === 1 ? a - b : b - a),
);

/** How much too large the transform leaves each frequency: 1, and then √2 cos(kπ/16). */
const GAINS = [1, 1.387039845, 1.306562965, 1.175875602, 1, 0.785694958, 0.5411961, 0.275899379];

/** How coarsely each frequency is rounded. Both lists are in zigzag order. */
export interface Quantizer {
  readonly steps: Uint8Array;
  /** What takes a result of the transform to a number of steps. */
  readonly factors: Float64Array;
}

export function checkQuality(value: unknown, place: string): number {
  const fits = typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= 100;
  return fits ? value : mismatch(value, place, 'a whole number from 1 to 100');
}

/** The quantisers of luma and of chroma, for a quality from 1 to 100 as libjpeg means it. */
export function quantizersOf(quality: number): Quantizer[] {
  const percent = Math.floor(quality < 50 ? 5000 / quality : 200 - 2 * quality);
  return [LUMA_STEPS, CHROMA_STEPS].map((table) => {
    const steps = ZIGZAG.map((at) => Math.max(1, Math.min(255, (table[at] * percent + 50) / 100)));
    const factors = new Float64Array(64).map(
      (_, i) => 1 / (8 * steps[i] * GAINS[ZIGZAG[i] >> 3] * GAINS[ZIGZAG[i] & 7]),
    );
    return { steps, factors };
  });
}

/**
 * The cosine transform of Arai, Agui and Nakajima, for each row of the block at `from`. The rows
 * come out as the columns of the block at `to`, so doing it twice gives the block's frequencies.
 */
export function transformer(blocks: Float64Array): (from: number, to: number) => void {
  // The cosines of multiples of π/16 are written out, because `Math.cos` may differ between hosts.
  const [COS_2, COS_4, COS_6] = [0.923879533, 0.707106781, 0.382683432];
  return (from, to) => {
    for (let row = 0; row < 8; row++) {
      const at = (from + 8 * row) | 0;
      const column = (to + row) | 0;
      const sum0 = blocks[at] + blocks[at + 7];
      const difference0 = blocks[at] - blocks[at + 7];
      const sum1 = blocks[at + 1] + blocks[at + 6];
      const difference1 = blocks[at + 1] - blocks[at + 6];
      const sum2 = blocks[at + 2] + blocks[at + 5];
      const difference2 = blocks[at + 2] - blocks[at + 5];
      const sum3 = blocks[at + 3] + blocks[at + 4];
      const difference3 = blocks[at + 3] - blocks[at + 4];

      const outer = sum0 - sum3;
      const rotated = (sum1 - sum2 + outer) * COS_4;
      blocks[column] = sum0 + sum3 + (sum1 + sum2);
      blocks[column + 32] = sum0 + sum3 - (sum1 + sum2);
      blocks[column + 16] = outer + rotated;
      blocks[column + 48] = outer - rotated;

      const low = difference3 + difference2;
      const middle = (difference2 + difference1) * COS_4;
      const high = difference1 + difference0;
      const lowRotated = low * COS_2 - high * COS_6;
      const highRotated = low * COS_6 + high * COS_2;
      blocks[column + 8] = difference0 + middle + highRotated;
      blocks[column + 56] = difference0 + middle - highRotated;
      blocks[column + 40] = difference0 - middle + lowRotated;
      blocks[column + 24] = difference0 - middle - lowRotated;
    }
  };
}
