// TypeScript 5.7 gave typed arrays a parameter, and `Response`, `Blob` and `ImageData` take only
// those with an ArrayBuffer. These spellings mean that there, and still compile on older versions.

/** A `Uint8Array` with an `ArrayBuffer` of its own. */
export type Bytes = ReturnType<typeof Uint8Array.of>;

/** A `Uint8ClampedArray` with an `ArrayBuffer` of its own. */
export type ClampedBytes = ReturnType<typeof Uint8ClampedArray.of>;

// Numbers as bytes, highest first.
export const uint16 = (n: number): number[] => [(n >> 8) & 255, n & 255];
export const uint32 = (n: number): number[] => [n >>> 24, (n >> 16) & 255, (n >> 8) & 255, n & 255];

export const ascii = (text: string): number[] => Array.from(text, (it) => it.charCodeAt(0));

/** One step of a hash, whose high bits are the best. */
export function hashStep(hash: number, value: number): number {
  return Math.imul(hash ^ value, 0x9e3779b1);
}

/** Subtracts each of four bytes from its own, with no borrow between them. */
export const subtractBytes = (a: number, b: number): number =>
  ((a | 0x80808080) - (b & 0x7f7f7f7f)) ^ ((a ^ ~b) & 0x80808080);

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

/** Buffers up to this many bytes are kept for the next picture. Larger ones are left to the collector. */
const MAX_KEPT = 8 << 20;

/**
 * Returns a function that lends a buffer of at least the length asked for. What it holds is
 * arbitrary, and it is the borrower's only until the next call.
 */
export function scratch<
  T extends Uint8Array | Int32Array | Uint16Array | Float32Array | Float64Array,
>(Kind: new (length: number) => T): (length: number) => T {
  let kept = new Kind(0);
  return (length) => {
    if (length <= kept.length) return kept;
    if (length * kept.BYTES_PER_ELEMENT > MAX_KEPT) return new Kind(length);
    kept = new Kind(2 ** Math.ceil(Math.log2(length)));
    return kept;
  };
}
