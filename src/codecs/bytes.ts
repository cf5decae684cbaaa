// TypeScript 5.7 gave typed arrays a parameter, and `Response`, `Blob` and `ImageData` take only
// those with an ArrayBuffer. These spellings mean that there, and still compile on older versions.

/** A `Uint8Array` with an `ArrayBuffer` of its own. */
export type Bytes = ReturnType<typeof Uint8Array.of>;

/** A `Uint8ClampedArray` with an `ArrayBuffer` of its own. */
export type ClampedBytes = ReturnType<typeof Uint8ClampedArray.of>;

/** The parts one after another, in a new buffer. */
export function joinBytes(parts: readonly Uint8Array[]): Bytes {
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}
