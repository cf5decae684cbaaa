// Literals and matches as the dynamic blocks of deflate (RFC 1951, 3.2.5 and 3.2.7).
import type { BitWriter } from '../bits';
import { HuffmanCode, LengthList } from '../huffman';
import { distanceToken, Token } from './tokens';

/** The order in which the lengths of the length list's own code are written. */
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const END_OF_BLOCK = 256;

// Like a distance, a length is a symbol and extra bits. `excess` is by how much it exceeds the shortest.
const lengthBits = (excess: number): number =>
  excess < 8 || excess === 255 ? 0 : 29 - Math.clz32(excess);
const lengthSymbol = (excess: number): number =>
  excess === 255 ? 285 : 257 + 4 * lengthBits(excess) + (excess >> lengthBits(excess));

/** A code, and below it its length without and then with the extra bits that a token brings. */
const entryOf = (code: number, length: number, extraBits = 0): number =>
  (code << 8) | ((length & 7) << 5) | (length + extraBits);

/**
 * Returns a function that writes the first `count` tokens as a block. A repeat among them goes
 * `pixelBytes` back.
 */
export function blockWriter(
  tokens: Int32Array,
  bits: BitWriter,
): (count: number, pixelBytes: number, last: boolean) => void {
  // With these longest codes, a repeat's whole code fits one write.
  const symbols = new HuffmanCode(286, 13);
  const distances = new HuffmanCode(30, 6);
  const lengthList = new LengthList(286 + 30, LENGTH_ORDER);
  /** For each kind of token, how many the block has. */
  const counts = new Int32Array(Token.KindMask + 1);
  /** The same for its code, as `entryOf` packs it. */
  const entries = new Int32Array(Token.KindMask + 1);
  /** The lengths of the block's matches, each as its excess over the shortest. */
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
      if ((token & Token.KindMask) !== Token.Pixels) counts[token & Token.KindMask]++;
      else {
        const pixelCount = token >> Token.KindBits;
        countPixels(i + 1, i + 1 + pixelCount, hasAlpha);
        i += pixelCount;
      }
    }
  }

  function countSymbols(pixelSymbol: number): void {
    symbols.counts.set(counts.subarray(0, Token.Repeat));
    symbols.counts[END_OF_BLOCK] = 1;
    distances.counts.set(counts.subarray(Token.Distance, Token.Pixels));
    used.length = 0;
    for (let excess = 0; excess < 256; excess++) {
      const matches = counts[Token.Repeat + excess] + counts[Token.Copy + excess];
      if (matches === 0) continue;
      used.push(excess);
      symbols.counts[lengthSymbol(excess)] += matches;
      distances.counts[pixelSymbol] += counts[Token.Repeat + excess];
    }
  }

  function chooseCodes(pixelSymbol: number): void {
    symbols.build();
    distances.build();
    for (let byte = 0; byte < 256; byte++)
      entries[byte] = entryOf(symbols.codes[byte], symbols.lengths[byte]);
    for (const excess of used) {
      const symbol = lengthSymbol(excess);
      const extra = excess & ((1 << lengthBits(excess)) - 1);
      const code = symbols.codes[symbol] | (extra << symbols.lengths[symbol]);
      const length = symbols.lengths[symbol] + lengthBits(excess);
      entries[Token.Copy + excess] = entryOf(code, length);
      entries[Token.Repeat + excess] = entryOf(
        code | (distances.codes[pixelSymbol] << length),
        length + distances.lengths[pixelSymbol],
      );
    }
    for (let symbol = 0; symbol < distances.size; symbol++) {
      const extraBits = Math.max(0, (symbol >> 1) - 1);
      entries[Token.Distance + symbol] = entryOf(
        distances.codes[symbol],
        distances.lengths[symbol],
        extraBits,
      );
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
    bits.write(entries[byte] >>> 8, entries[byte] & 31);
  }

  function writePixels(from: number, to: number, hasAlpha: boolean): void {
    for (let i = from; i < to; i++) {
      const pixel = tokens[i];
      const red = entries[pixel & 255];
      const green = entries[(pixel >> 8) & 255];
      const blue = entries[(pixel >> 16) & 255];
      const afterRed = red & 31;
      const afterGreen = afterRed + (green & 31);
      const length = afterGreen + (blue & 31);
      if (length <= 24) {
        bits.write((red >> 8) | ((green >> 8) << afterRed) | ((blue >> 8) << afterGreen), length);
      } else for (let shift = 0; shift < 24; shift += 8) writeLiteral((pixel >> shift) & 255);
      if (hasAlpha) writeLiteral(pixel >>> 24);
    }
  }

  function writeTokens(count: number, hasAlpha: boolean): void {
    for (let i = 0; i < count; i++) {
      const kind = tokens[i] & Token.KindMask;
      const more = tokens[i] >> Token.KindBits;
      if (kind === Token.Pixels) {
        writePixels(i + 1, i + 1 + more, hasAlpha);
        i += more;
      } else {
        const entry = entries[kind];
        bits.write((entry >>> 8) | (more << ((entry >> 5) & 7)), entry & 31);
      }
    }
  }

  return (count, pixelBytes, last) => {
    const pixelSymbol = distanceToken(pixelBytes) - Token.Distance;
    countTokens(count, pixelBytes === 4);
    countSymbols(pixelSymbol);
    chooseCodes(pixelSymbol);
    bits.reserve(7 * count + 1024);
    writeHeader(last);
    writeTokens(count, pixelBytes === 4);
    bits.write(symbols.codes[END_OF_BLOCK], symbols.lengths[END_OF_BLOCK]);
  };
}
