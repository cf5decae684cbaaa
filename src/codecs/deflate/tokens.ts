// What the matcher hands to the block writer. A token's low bits are its kind, so that one table lookup
// gives its whole code. A distance has the value of its extra bits above those.
// The numbers are enums because a bundler inlines those, which makes the inner loops 6% quicker.

export const enum Match {
  Shortest = 3,
  Longest = 258,
  Farthest = 32_768,
}

/** The first token of each kind. One below 256 is a literal byte. */
export const enum Token {
  /** A match that repeats the pixel before it, by its length. */
  Repeat = 256,
  /** Any other match, by its length. Its distance follows. */
  Copy = 512,
  /** A distance, by its symbol. */
  Distance = 768,
  /** Above its kind is a count. That many whole pixels follow in place of tokens, and are all literals. */
  Pixels = Distance + 30,
  KindBits = 10,
  KindMask = (1 << KindBits) - 1,
}

/** Deflate writes a distance as a symbol for its range, and this many extra bits for its offset in that. */
export function distanceBits(distance: number): number {
  return 30 - Math.clz32((distance - 1) | 2);
}

export function distanceToken(distance: number): number {
  const bits = distanceBits(distance);
  const extra = (distance - 1) & ((1 << bits) - 1);
  return (Token.Distance + (bits << 1) + ((distance - 1) >> bits)) | (extra << Token.KindBits);
}

// Each of these adds tokens to the `count` that there are, and returns the new count.

/** Adds a match of any length from the shortest up. `distance` is a token, or 0 for a repeat. */
export function addMatch(
  tokens: Int32Array,
  count: number,
  length: number,
  distance: number,
): number {
  const kind = (distance === 0 ? Token.Repeat : Token.Copy) - Match.Shortest;
  const step = distance === 0 ? 1 : 2;
  let added = count;
  let left = length;
  while (left > Match.Longest) {
    // What is left must be long enough to be a match.
    const taken = Math.min(Match.Longest, left - Match.Shortest);
    tokens[added] = kind + taken;
    tokens[added + 1] = distance;
    added += step;
    left -= taken;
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

/** Adds pixels of three or four bytes as literals. */
export function addPixels(tokens: Int32Array, count: number, pixels: Int32Array): number {
  tokens[count] = Token.Pixels + (pixels.length << Token.KindBits);
  tokens.set(pixels, count + 1);
  return count + 1 + pixels.length;
}

/** Adds `length` more bytes of the pixel before. Fewer than the shortest match are its one byte again. */
export function addRepeats(
  tokens: Int32Array,
  count: number,
  pixel: number,
  length: number,
): number {
  if (length > Match.Longest) return addMatch(tokens, count, length, 0);
  if (length >= Match.Shortest) {
    tokens[count] = Token.Repeat - Match.Shortest + length;
    return count + 1;
  }
  tokens[count] = tokens[count + 1] = pixel;
  return count + length;
}
