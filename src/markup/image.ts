// An image as a data URI. It must run anywhere, without zlib, so the PNG in it is not compressed.
import type { Image } from '../scene/shapes';

const SIGNATURE = '\x89PNG\r\n\x1a\n';
const LARGEST_BLOCK = 0xffff;

// Bytes are held in strings, a character each, because that is what btoa takes.
const bytes = (...codes: number[]): string => String.fromCharCode(...codes.map((it) => it & 255));
const bigEndian = (n: number): string => bytes(n >> 24, n >> 16, n >> 8, n);

let crcTable: Int32Array | undefined;

function chunk(body: string): string {
  crcTable ??= new Int32Array(256).map((_, byte) => {
    for (let bit = 0; bit < 8; bit++) byte = (byte >>> 1) ^ (byte & 1 ? 0xedb88320 : 0);
    return byte;
  });
  let crc = -1;
  for (let i = 0; i < body.length; i++)
    crc = (crc >>> 8) ^ crcTable[(crc ^ body.charCodeAt(i)) & 255];
  return bigEndian(body.length - 4) + body + bigEndian(~crc);
}

/** A zlib stream of stored blocks. */
function stored(raw: string): string {
  let stream = bytes(0x78, 1);
  for (let at = 0; at < raw.length; at += LARGEST_BLOCK) {
    const block = raw.slice(at, at + LARGEST_BLOCK);
    const { length } = block;
    stream +=
      bytes(Number(at + length === raw.length), length, length >> 8, ~length, ~length >> 8) + block;
  }
  let [sum, sumOfSums] = [1, 0];
  for (let i = 0; i < raw.length; i++) {
    sum = (sum + raw.charCodeAt(i)) % 65_521;
    sumOfSums = (sumOfSums + sum) % 65_521;
  }
  return stream + bigEndian((sumOfSums << 16) | sum);
}

/** `image` is normalised, so its data is a typed array. */
export function dataUri({ width, height, data }: Image): string {
  let rows = '';
  for (let y = 0; y < height; y++) {
    const row = (data as Uint8Array).subarray(y * width * 4, (y + 1) * width * 4);
    rows += `\0${Reflect.apply(String.fromCharCode, undefined, row)}`;
  }
  const header = `IHDR${bigEndian(width)}${bigEndian(height)}${bytes(8, 6, 0, 0, 0)}`;
  const file = SIGNATURE + chunk(header) + chunk(`IDAT${stored(rows)}`) + chunk('IEND');
  return `data:image/png;base64,${btoa(file)}`;
}
