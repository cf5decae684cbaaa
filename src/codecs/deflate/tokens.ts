// What the matcher hands to the block writer. A token's low ten bits say what it is, so that one look
// into a table gives all its code. Only a distance has more: the value of its extra bits, above those.

export const SHORTEST_MATCH = 3;
export const LONGEST_MATCH = 258;
export const FARTHEST_MATCH = 32_768;

// A token under 256 is a literal byte. These are the first tokens of the other kinds.
/** A match that repeats the pixel before it, by its length. */
export const REPEAT = 256;
/** Any other match, by its length. Its distance follows. */
export const COPY = 512;
/** A distance, by its symbol. */
export const DISTANCE = 768;
export const TOKEN_KINDS = DISTANCE + 30;
export const KIND_BITS = 10;

// Deflate writes a distance as a symbol for its range, and extra bits for its place within that.
export const distanceBits = (distance: number): number =>
  distance <= 4 ? 0 : 30 - Math.clz32(distance - 1);

export function distanceToken(distance: number): number {
  const bits = distanceBits(distance);
  const extra = (distance - 1) & ((1 << bits) - 1);
  return DISTANCE + 2 * bits + ((distance - 1) >> bits) + (extra << KIND_BITS);
}

// Each of these adds tokens to the `count` that there are, and returns the new count.

/** Adds a match of any length from the shortest up. `distance` is a token, or 0 for a repeat. */
export function addMatch(
  tokens: Int32Array,
  count: number,
  length: number,
  distance: number,
): number {
  const kind = (distance === 0 ? REPEAT : COPY) - SHORTEST_MATCH;
  const step = distance === 0 ? 1 : 2;
  let added = count;
  let left = length;
  for (; left >= LONGEST_MATCH + SHORTEST_MATCH; left -= LONGEST_MATCH, added += step) {
    tokens[added] = kind + LONGEST_MATCH;
    tokens[added + 1] = distance;
  }
  if (left > LONGEST_MATCH) {
    // The longest match would leave a rest that is too short to be one.
    return addMatch(
      tokens,
      addMatch(tokens, added, left - SHORTEST_MATCH, distance),
      SHORTEST_MATCH,
      distance,
    );
  }
  tokens[added] = kind + left;
  tokens[added + 1] = distance;
  return added + step;
}

/** Adds the first `bytes` bytes of a pixel as literals: 1, 3 or 4. */
export function addPixel(tokens: Int32Array, count: number, pixel: number, bytes: number): number {
  tokens[count] = pixel & 255;
  if (bytes === 1) return count + 1;
  tokens[count + 1] = (pixel >> 8) & 255;
  tokens[count + 2] = (pixel >> 16) & 255;
  tokens[count + 3] = pixel >>> 24;
  return count + bytes;
}

/** Adds `length` more bytes of the pixel before. Fewer than the shortest match are its one byte again. */
export function addRepeats(
  tokens: Int32Array,
  count: number,
  pixel: number,
  length: number,
): number {
  if (length > LONGEST_MATCH) return addMatch(tokens, count, length, 0);
  if (length >= SHORTEST_MATCH) {
    tokens[count] = REPEAT + length - SHORTEST_MATCH;
    return count + 1;
  }
  tokens[count] = tokens[count + 1] = pixel;
  return count + length;
}
