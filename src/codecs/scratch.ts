/** Buffers up to this many bytes are kept for the next picture. Larger ones are left to the collector. */
const MOST_KEPT = 8 << 20;

/**
 * Returns a function that lends a buffer of at least the length asked for. What it holds is
 * arbitrary, and it is the borrower's only until the next call.
 */
export function scratch<T extends Int32Array | Uint16Array | Float64Array>(
  Kind: new (length: number) => T,
): (length: number) => T {
  let kept = new Kind(0);
  return (length) => {
    if (length <= kept.length) return kept;
    if (length * kept.BYTES_PER_ELEMENT > MOST_KEPT) return new Kind(length);
    return (kept = new Kind(2 ** Math.ceil(Math.log2(length))));
  };
}
