// The RIFF container of WebP (RFC 9649, section 2).
import { ascii, joinBytes, type Bytes } from '../bytes';

/** A number in `count` bytes, lowest first. */
export const littleEndian = (n: number, count: number): Uint8Array =>
  new Uint8Array(count).map((_, i) => n >>> (8 * i));

/** A chunk of these parts, in a buffer of its own, padded to an even length. */
export function chunk(type: string, parts: readonly Uint8Array[]): Bytes {
  const size = parts.reduce((sum, part) => sum + part.length, 0);
  return joinBytes([
    new Uint8Array(ascii(type)),
    littleEndian(size, 4),
    ...parts,
    new Uint8Array(size % 2),
  ]);
}

export const webpFile = (chunks: readonly Uint8Array[]): Bytes =>
  chunk('RIFF', [new Uint8Array(ascii('WEBP')), ...chunks]);
