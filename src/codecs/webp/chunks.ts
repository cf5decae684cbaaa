// The RIFF container of WebP (RFC 9649, section 2).
import { joinBytes, type Bytes } from '../bytes';

/** A number in `count` bytes, lowest first. */
export const littleEndian = (n: number, count: number): Uint8Array =>
  new Uint8Array(count).map((_, i) => n >>> (8 * i));

const letters = (text: string): Uint8Array => Uint8Array.from(text, (it) => it.charCodeAt(0));

/** A chunk of these parts, in a buffer of its own, padded to an even length. */
export function chunk(type: string, parts: readonly Uint8Array[]): Bytes {
  const size = parts.reduce((sum, part) => sum + part.length, 0);
  return joinBytes([letters(type), littleEndian(size, 4), ...parts, new Uint8Array(size % 2)]);
}

export const webpFile = (chunks: readonly Uint8Array[]): Bytes =>
  chunk('RIFF', [letters('WEBP'), ...chunks]);
