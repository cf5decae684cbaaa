// Literals and matches as the dynamic blocks of deflate (RFC 1951, 3.2.5 and 3.2.7).
import type { BitWriter } from '../bits';
import { HuffmanCode, LengthList } from '../huffman';

// What the matcher hands to the block writer. A token's low ten bits say what it is, so that one look
// into a table gives all its code. A distance has more: the value of its extra bits, above those.

export const SHORTEST_MATCH = 3;
export const LONGEST_MATCH = 258;
export const FARTHEST_MATCH = 32_768;

// A token under 256 is a literal byte. These are the first tokens of the other kinds.
/** A match that repeats the pixel before it, by its length. */
const REPEAT = 256;
/** Any other match, by its length. Its distance follows. */
const COPY = 512;
/** A distance, by its symbol. */
const DISTANCE = 768;
/** Above its kind is a count. That many whole pixels follow in place of tokens, and are all literals. */
const PIXELS = DISTANCE + 30;
const KIND_BITS = 10;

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

/** Adds pixels of three or four bytes as literals. */
export function addPixels(tokens: Int32Array, count: number, pixels: Int32Array): number {
  tokens[count] = PIXELS + (pixels.length << KIND_BITS);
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
  if (length > LONGEST_MATCH) return addMatch(tokens, count, length, 0);
  if (length >= SHORTEST_MATCH) {
    tokens[count] = REPEAT + length - SHORTEST_MATCH;
    return count + 1;
  }
  tokens[count] = tokens[count + 1] = pixel;
  return count + length;
}

/** The order in which the lengths of the length list's own code are written. */
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const END_OF_BLOCK = 256;

// Like a distance, a length is a symbol and extra bits. `above` is by how much it exceeds the shortest.
const lengthBits = (above: number): number =>
  above < 8 || above === 255 ? 0 : 29 - Math.clz32(above);
const lengthSymbol = (above: number): number =>
  above === 255 ? 285 : 257 + 4 * lengthBits(above) + (above >> lengthBits(above));

/**
 * Returns a function that writes the first `count` tokens as a block. A repeat among them goes
 * `pixelBytes` back.
 */
export function blockWriter(
  tokens: Int32Array,
  bits: BitWriter,
): (count: number, pixelBytes: number, last: boolean) => void {
  const KIND = (1 << KIND_BITS) - 1;
  // With these longest codes, a repeat's whole code fits one write.
  const symbols = new HuffmanCode(286, 13);
  const distances = new HuffmanCode(30, 6);
  const lengthList = new LengthList(286 + 30, LENGTH_ORDER);
  // For each kind of token: how many the block has, its code, and the code's length without and with
  // the token's own extra bits.
  const counts = new Int32Array(KIND + 1);
  const codes = new Int32Array(KIND + 1);
  const lengths = new Uint8Array(KIND + 1);
  const wholeLengths = new Uint8Array(KIND + 1);
  /** The lengths of the block's matches, as by how much each exceeds the shortest. */
  const used: number[] = [];

  function countPixels(from: number, to: number, hasAlpha: boolean): void {
    for (let i = from; i < to; i++) {
      const pixel = tokens[i];
      counts[pixel & 255]++;
      counts[(pixel >> 8) & 255]++;
      counts[(pixel >> 16) & 255]++;
      if (hasAlpha) counts[pixel >>> 24]++;
    }
  }

  function countTokens(count: number, hasAlpha: boolean): void {
    counts.fill(0);
    for (let i = 0; i < count; i++) {
      const token = tokens[i];
      if ((token & KIND) !== PIXELS) counts[token & KIND]++;
      else countPixels(i + 1, (i += token >> KIND_BITS) + 1, hasAlpha);
    }
  }

  function countSymbols(pixelSymbol: number): void {
    symbols.counts.set(counts.subarray(0, REPEAT));
    symbols.counts[END_OF_BLOCK] = 1;
    distances.counts.set(counts.subarray(DISTANCE, PIXELS));
    used.length = 0;
    for (let above = 0; above < 256; above++) {
      const matches = counts[REPEAT + above] + counts[COPY + above];
      if (matches === 0) continue;
      used.push(above);
      symbols.counts[lengthSymbol(above)] += matches;
      distances.counts[pixelSymbol] += counts[REPEAT + above];
    }
  }

  function chooseCodes(pixelSymbol: number): void {
    symbols.build();
    distances.build();
    codes.set(symbols.codes);
    wholeLengths.set(symbols.lengths);
    for (const above of used) {
      const symbol = lengthSymbol(above);
      const extra = above & ((1 << lengthBits(above)) - 1);
      const code = symbols.codes[symbol] | (extra << symbols.lengths[symbol]);
      const length = symbols.lengths[symbol] + lengthBits(above);
      codes[COPY + above] = code;
      wholeLengths[COPY + above] = length;
      codes[REPEAT + above] = code | (distances.codes[pixelSymbol] << length);
      wholeLengths[REPEAT + above] = length + distances.lengths[pixelSymbol];
    }
    for (let symbol = 0; symbol < distances.size; symbol++) {
      codes[DISTANCE + symbol] = distances.codes[symbol];
      lengths[DISTANCE + symbol] = distances.lengths[symbol];
      wholeLengths[DISTANCE + symbol] = distances.lengths[symbol] + Math.max(0, (symbol >> 1) - 1);
    }
  }

  function writeHeader(last: boolean): void {
    bits.write(Number(last) | (2 << 1), 3);
    bits.write((symbols.size - 257) | ((distances.size - 1) << 5), 10);
    lengthList.add(symbols);
    lengthList.add(distances);
    lengthList.writeCode(bits);
    lengthList.writeLengths(bits);
  }

  function writeLiteral(byte: number): void {
    bits.write(codes[byte], wholeLengths[byte]);
  }

  function writePixels(from: number, to: number, hasAlpha: boolean): void {
    for (let i = from; i < to; i++) {
      const pixel = tokens[i];
      const red = pixel & 255;
      const green = (pixel >> 8) & 255;
      const blue = (pixel >> 16) & 255;
      const afterRed = wholeLengths[red];
      const afterGreen = afterRed + wholeLengths[green];
      const length = afterGreen + wholeLengths[blue];
      if (length <= 24) {
        bits.write(codes[red] | (codes[green] << afterRed) | (codes[blue] << afterGreen), length);
      } else for (let shift = 0; shift < 24; shift += 8) writeLiteral((pixel >> shift) & 255);
      if (hasAlpha) writeLiteral(pixel >>> 24);
    }
  }

  function writeTokens(count: number, hasAlpha: boolean): void {
    for (let i = 0; i < count; i++) {
      const kind = tokens[i] & KIND;
      const more = tokens[i] >> KIND_BITS;
      if (kind === PIXELS) writePixels(i + 1, (i += more) + 1, hasAlpha);
      else bits.write(codes[kind] | (more << lengths[kind]), wholeLengths[kind]);
    }
  }

  return (count, pixelBytes, last) => {
    const pixelSymbol = distanceToken(pixelBytes) - DISTANCE;
    countTokens(count, pixelBytes === 4);
    countSymbols(pixelSymbol);
    chooseCodes(pixelSymbol);
    bits.reserve(7 * count + 1024);
    writeHeader(last);
    writeTokens(count, pixelBytes === 4);
    bits.write(symbols.codes[END_OF_BLOCK], symbols.lengths[END_OF_BLOCK]);
  };
}
