// An image as a data URI. It must run anywhere, without zlib, so the PNG in it is not compressed.
import { ADLER_BASE, header, pngFile, uint32 } from '../codecs/png/chunks';
import type { Image } from '../image/image';

/** Pixels' bytes in one stored block: with a filter byte, under its limit of 65,535. */
const BLOCK = 32_768;

/** The rows as a zlib stream of stored blocks. `data` is normalised, so it is a typed array. */
function storedRows({ width, height, data }: Image): Uint8Array {
  const stride = width * 4;
  const stream = new Uint8Array(6 + height * (1 + stride + 5 * Math.ceil(stride / BLOCK)));
  stream.set([0x78, 1]);
  let [at, sum, sumOfSums] = [2, 1, 0];
  for (let row = 0; row < height; row++) {
    for (let from = 0; from < stride; from += BLOCK) {
      const to = Math.min(stride, from + BLOCK);
      const filterBytes = from === 0 ? 1 : 0;
      const length = filterBytes + to - from;
      const last = row === height - 1 && to === stride;
      stream.set([Number(last), length, length >> 8, ~length, ~length >> 8], at);
      stream.set(
        (data as Uint8Array).subarray(row * stride + from, row * stride + to),
        at + 5 + filterBytes,
      );
      at += 5;
      for (const end = at + length; at < end; at++) {
        sum += stream[at];
        sumOfSums += sum;
      }
      [sum, sumOfSums] = [sum % ADLER_BASE, sumOfSums % ADLER_BASE];
    }
  }
  stream.set(uint32((sumOfSums << 16) | sum), at);
  return stream;
}

export function dataUri(image: Image): string {
  const file = pngFile([header(image.width, image.height, 4), ['IDAT', storedRows(image)]]);
  let bytes = '';
  for (let at = 0; at < file.length; at += 8192) {
    bytes += Reflect.apply(String.fromCharCode, undefined, file.subarray(at, at + 8192)) as string;
  }
  return `data:image/png;base64,${btoa(bytes)}`;
}
