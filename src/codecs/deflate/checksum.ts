// The Adler-32 checksum that ends a zlib stream (RFC 1950). It is two sums: that of all the bytes, and
// that of the first sum as it stood after each byte.
import type { Window } from './matcher';

const BASE = 65_521;
/** Runs of up to so many bytes in all are summed at a time, which keeps the sums exact. */
const BATCH_BYTES = 1 << 20;

/**
 * Returns a function that takes a checksum on over the first `count` runs of the window. A byte adds
 * to the second sum once for each byte from itself to the end, so a run adds its total times the mean
 * of those counts. `| 0` spares overflow checks.
 */
export function runChecker({
  values,
  starts,
}: Window): (checksum: number, count: number, pixelBytes: number) => number {
  /** A batch's sum of bytes, and twice what it adds to the second sum. */
  const batch = { total: 0, twiceWeighted: 0 };

  // `before` and `after` count the bytes to the batch's end, from each side of a run.

  function sumIndices(from: number, to: number): void {
    const end = starts[to];
    let total = 0;
    let weighted = 0;
    for (let run = from, before = (end - starts[from]) | 0; run < to; run++) {
      const after = (end - starts[(run + 1) | 0]) | 0;
      const added = Math.imul(values[run], (before - after) | 0);
      total = (total + added) | 0;
      weighted += added * ((before + after) | 0);
      before = after;
    }
    batch.total = total;
    batch.twiceWeighted = weighted + total;
  }

  /** It counts each pixel once for each of its bytes, and divides at the end. */
  function sumColors(from: number, to: number, pixelBytes: number): void {
    const end = starts[to];
    let total = 0;
    let weighted = 0;
    /** Corrects for where in a pixel its bytes lie: the earlier ones count more. */
    let lead = 0;
    for (let run = from, before = (end - starts[from]) | 0; run < to; run++) {
      const after = (end - starts[(run + 1) | 0]) | 0;
      const length = (before - after) | 0;
      const value = values[run];
      const red = value & 255;
      const green = (value >> 8) & 255;
      const blue = (value >> 16) & 255;
      let added: number;
      if (length === 1) added = Math.imul(value, pixelBytes);
      else if (pixelBytes === 3) {
        added = Math.imul(length, red + green + blue);
        lead = (lead + Math.imul(length, (red - blue) << 1)) | 0;
      } else {
        added = Math.imul(length, red + green + blue + (value >>> 24));
        lead = (lead + Math.imul(length, 3 * (red - (value >>> 24)) + green - blue)) | 0;
      }
      total = (total + added) | 0;
      weighted += added * ((before + after) | 0);
      before = after;
    }
    batch.total = total / pixelBytes;
    batch.twiceWeighted = (weighted + total + lead) / pixelBytes;
  }

  return (checksum, count, pixelBytes) => {
    let sum = checksum & 0xffff;
    let sumOfSums = checksum >>> 16;
    for (let from = 0, to; from < count; from = to) {
      to = count;
      while (starts[to] - starts[from] > BATCH_BYTES) to = (from + to) >> 1;
      if (pixelBytes === 1) sumIndices(from, to);
      else sumColors(from, to, pixelBytes);
      sumOfSums = (sumOfSums + (starts[to] - starts[from]) * sum + batch.twiceWeighted / 2) % BASE;
      sum = (sum + batch.total) % BASE;
    }
    return (sumOfSums << 16) | sum;
  };
}

/** The sums of a part of a stream, which start from 0 so that they can be added to those before it. */
export class Checksum {
  private length = 0;
  private sum = 0;
  private sumOfSums = 0;

  /** Adds one byte and then a row of pixels. The fourth byte of a pixel of three must be 0. */
  addRow(first: number, pixels: Int32Array, pixelBytes: number): void {
    let sum = this.sum + first;
    let sumOfSums = this.sumOfSums + sum;
    for (let x = 0; x < pixels.length; x++) {
      const pixel = pixels[x];
      const afterRed = (sum + (pixel & 255)) | 0;
      const afterGreen = (afterRed + ((pixel >> 8) & 255)) | 0;
      const afterBlue = (afterGreen + ((pixel >> 16) & 255)) | 0;
      sum = (afterBlue + (pixel >>> 24)) | 0;
      sumOfSums += (afterRed + afterGreen + afterBlue + (pixelBytes === 4 ? sum : 0)) | 0;
    }
    this.length += 1 + pixels.length * pixelBytes;
    this.sum = (sum % BASE) | 0;
    this.sumOfSums = (sumOfSums % BASE) | 0;
  }

  /** The checksum of the stream that these parts make. */
  static join(parts: readonly Checksum[]): number {
    let [sum, sumOfSums] = [1, 0];
    for (const part of parts) {
      sumOfSums = (sumOfSums + part.length * sum + part.sumOfSums) % BASE;
      sum = (sum + part.sum) % BASE;
    }
    return (sumOfSums << 16) | sum;
  }
}
