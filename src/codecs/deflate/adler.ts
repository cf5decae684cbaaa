// The Adler-32 checksum that ends a zlib stream (RFC 1950), taken a run at a time. It is two sums: that
// of all the bytes, and that of the first sum as it stood after each byte.
import type { Runs } from './runs';

const BASE = 65_521;
/** The sums are reduced when the first passes this, which keeps the second exact in a double. */
const LARGEST_SUM = 1 << 23;

export function adler32({ pixelBytes, count, values, starts }: Runs): number {
  let sum = 1;
  let sumOfSums = 0;
  for (let run = 0; run < count; run++) {
    const length = starts[run + 1] - starts[run];
    const value = values[run];
    if (pixelBytes === 1 || length === 1) {
      const added = length * value;
      sumOfSums += length * sum + added * (length + 1) * 0.5;
      sum += added;
    } else {
      // These are the first sum after each byte of one pixel alone.
      const red = value & 255;
      const green = red + ((value >> 8) & 255);
      const blue = green + ((value >> 16) & 255);
      const total = pixelBytes === 3 ? blue : blue + (value >>> 24);
      const weighted = red + green + blue + (pixelBytes === 3 ? 0 : total);
      const pixels = pixelBytes === 3 ? (length / 3) | 0 : length >> 2;
      sumOfSums += length * (sum + total * (pixels - 1) * 0.5) + pixels * weighted;
      sum += pixels * total;
    }
    if (sum > LARGEST_SUM) {
      sum %= BASE;
      sumOfSums %= BASE;
    }
  }
  return ((sumOfSums % BASE) << 16) | (sum % BASE);
}
