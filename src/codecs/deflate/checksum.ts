// The Adler-32 checksum that ends a zlib stream (RFC 1950). It is two sums: that of all the bytes, and
// that of the first sum as it stood after each byte.
import type { Window } from './matcher';

const BASE = 65_521;
/** The sums are reduced when the first passes this, which keeps the second exact in a double. */
const LARGEST_SUM = 1 << 23;

/** The sum of a pixel's bytes. */
const totalOf = (pixel: number, pixelBytes: number): number =>
  (pixel & 255) +
  ((pixel >> 8) & 255) +
  ((pixel >> 16) & 255) +
  (pixelBytes === 4 ? pixel >>> 24 : 0);

/** Returns a function that takes a checksum on over the first `count` runs of the window. */
export const runChecker =
  ({ values, starts }: Window) =>
  (checksum: number, count: number, pixelBytes: number): number => {
    let sum = checksum & 0xffff;
    // It is kept doubled, because the mean of the first sum over a run may end in a half.
    let twiceSumOfSums = 2 * (checksum >>> 16);
    for (let run = 0, start = starts[0]; run < count; run++) {
      const end = starts[run + 1];
      const length = (end - start) | 0;
      const value = values[run];
      let added: number;
      // How unevenly a pixel's bytes add up: 0 for a single byte, and more the earlier its large ones lie.
      let lead = 0;
      if (pixelBytes === 1 || length === 1) added = Math.imul(length, value);
      else {
        const pixels = pixelBytes === 3 ? (length / 3) | 0 : length >> 2;
        const outer = (value & 255) - ((value >>> (8 * pixelBytes - 8)) & 255);
        lead =
          pixelBytes === 3 ? 2 * outer : 3 * outer + ((value >> 8) & 255) - ((value >> 16) & 255);
        lead = Math.imul(lead, pixels);
        added = Math.imul(pixels, totalOf(value, pixelBytes));
      }
      twiceSumOfSums += length * ((2 * sum + added) | 0) + ((added + lead) | 0);
      sum = (sum + added) | 0;
      start = end;
      if (sum > LARGEST_SUM) {
        sum %= BASE;
        twiceSumOfSums %= 2 * BASE;
      }
    }
    return (((twiceSumOfSums / 2) % BASE) << 16) | (sum % BASE);
  };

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
