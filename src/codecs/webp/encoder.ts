// A Grid as the bitstream of a lossless WebP picture (RFC 9649, section 3).
import { checked, limit } from '../../check/expect';
import type { Packed } from '../../color/packed';
import { clamp } from '../../geometry/plane';
import { BitWriter } from '../bits';
import { subtractBytes, scratch } from '../bytes';
import { expand, gridOf, isOpaque, type Grid } from '../grid';
import { HuffmanCode, LengthList } from '../huffman';
import { isPhotographic } from '../photograph';
import {
  BLACK,
  CACHED,
  COPY,
  DISTANCE_SYMBOLS,
  extraBits,
  gradient,
  LENGTH_ORDER,
  PREDICTOR,
  SIGNATURE,
  SUBTRACT_GREEN,
} from './lossless';
import { Matcher, MAX_CACHE_BITS, SYMBOL_BITS, type Rows } from './matcher';

/** Pixels along one side. */
const MAX_SIDE = 16_383;
/** The number of the gradient predictor. */
const GRADIENT = 12;
/** How many earlier positions are compared for each copy. A photograph gains nothing from any. */
const TRIES = 8;
const SYMBOL = (1 << SYMBOL_BITS) - 1;
const GREEN_SYMBOLS = CACHED + (1 << MAX_CACHE_BITS);

/** A colour as WebP's ARGB, with its green taken from its red and its blue. */
function subtractGreen(color: Packed): number {
  const green = (color >> 8) & 255;
  return (color & 0xff00ff00) | (((color - green) & 255) << 16) | (((color >> 16) - green) & 255);
}

/** It keeps its buffers from one picture to the next, and leaves each grid as it is. */
class WebpEncoder {
  private readonly bits = new BitWriter();
  private readonly matcher = new Matcher();
  private readonly borrow = { pixels: scratch(Int32Array), residuals: scratch(Int32Array) };
  private readonly lengthList = new LengthList(GREEN_SYMBOLS, LENGTH_ORDER);
  /** The codes of green, red, blue, alpha and distances. Two of the first four fit one write. */
  private readonly codes = [GREEN_SYMBOLS, 256, 256, 256, DISTANCE_SYMBOLS].map(
    (size) => new HuffmanCode(size, 12),
  );

  compress(grid: Grid): Uint8Array {
    const { bits, matcher } = this;
    const predicted = isPhotographic(grid);
    // The more colours there may be, the larger a colour cache pays.
    const cacheBits = clamp(26 - Math.clz32(grid.columns * grid.rows), 4, MAX_CACHE_BITS);
    const rows = this.rowsOf(predicted ? this.residualsOf(grid) : grid);
    matcher.read(rows, cacheBits, predicted ? 0 : TRIES);

    bits.clear();
    bits.write(SIGNATURE, 8);
    bits.write(grid.width - 1, 14);
    bits.write(grid.height - 1, 14);
    // A hint for decoders, and the version, which is 0.
    bits.write(Number(!isOpaque(grid)), 4);
    if (predicted) this.writePredictor();
    bits.write(1 | (SUBTRACT_GREEN << 1), 3);
    // No more transforms; the size of the colour cache; one set of codes for the whole picture.
    bits.write(0b10 | (cacheBits << 2), 7);
    bits.reserve(4 * matcher.size + 4096);
    this.countSymbols();
    for (const code of this.codes) this.writeCode(code);
    this.writeTokens();
    bits.align();
    return bits.bytes();
  }

  /** Each pixel as its difference from what its neighbours predict. */
  private residualsOf(grid: Grid): Grid {
    const { width: w, height: h } = grid;
    const pixels = this.borrow.residuals(w * h);
    expand(grid, pixels, w, 0, 0);
    for (let start = (h - 1) * w; start > 0; start -= w) {
      for (let at = start + w - 1; at > start; at--) {
        pixels[at] = subtractBytes(
          pixels[at],
          gradient(pixels[at - 1], pixels[at - w], pixels[at - w - 1]),
        );
      }
      pixels[start] = subtractBytes(pixels[start], pixels[start - w]);
    }
    for (let at = w - 1; at > 0; at--) pixels[at] = subtractBytes(pixels[at], pixels[at - 1]);
    pixels[0] = subtractBytes(pixels[0], BLACK);
    return gridOf(pixels, { x: 0, y: 0, w, h });
  }

  /** The predictor is chosen for each square of 512 pixels, by the green of a small picture. Ours is flat. */
  private writePredictor(): void {
    // That picture has no colour cache, and codes of one symbol, so its pixels take no bits.
    this.bits.write(1 | (PREDICTOR << 1) | ((9 - 2) << 3), 7);
    for (const symbol of [GRADIENT, 0, 0, 0, 0]) this.writeSingleSymbol(symbol);
  }

  /** Describes a code of one symbol, which then takes no bits. */
  private writeSingleSymbol(symbol: number): void {
    this.bits.write(0b101 | (symbol << 3), 11);
  }

  private rowsOf({ width, columns, rows, xs, ys, cells }: Grid): Rows {
    const pixels = this.borrow.pixels(width * rows);
    for (let row = 0; row < rows; row++) {
      const first = row * columns;
      const start = row * width;
      for (let column = 0; column < columns;) {
        const color = cells[first + column];
        let at = start + xs[column];
        while (column < columns && cells[first + column] === color) column++;
        const pixel = subtractGreen(color);
        const end = start + xs[column];
        // A call to `fill` costs as much as a few dozen stores.
        if (end - at > 32) pixels.fill(pixel, at, end);
        else while (at < end) pixels[at++] = pixel;
      }
    }
    return { width, count: rows, ys, pixels };
  }

  private countSymbols(): void {
    const { tokens, size } = this.matcher;
    const [green, red, blue, alpha, distance] = this.codes.map(({ counts }) => counts);
    for (let i = 0; i < size; i += 2) {
      const symbol = tokens[i] & SYMBOL;
      const value = tokens[i + 1];
      green[symbol]++;
      if (symbol < COPY) {
        red[(value >> 16) & 255]++;
        blue[value & 255]++;
        alpha[value >>> 24]++;
      } else if (symbol < CACHED) distance[value & SYMBOL]++;
    }
  }

  /** Chooses a code for its counts, and describes it. */
  private writeCode(code: HuffmanCode): void {
    const { bits, lengthList } = this;
    const { counts } = code;
    const first = Math.max(
      0,
      counts.findIndex((count) => count > 0),
    );
    if (first < 256 && counts.findLastIndex((count) => count > 0) <= first) {
      counts[first] = code.codes[first] = code.lengths[first] = 0;
      return this.writeSingleSymbol(first);
    }
    code.build();
    lengthList.add(code);
    bits.write(0, 1);
    lengthList.writeCode(bits);
    // The list says how long it is, in 12 bits, so the symbols after the last that is used are left out.
    bits.write(1 | (5 << 1) | ((lengthList.size - 2) << 4), 16);
    lengthList.writeLengths(bits);
  }

  private writeTokens(): void {
    const { bits } = this;
    const { tokens, size } = this.matcher;
    const [green, red, blue, alpha, distance] = this.codes;
    for (let i = 0; i < size; i += 2) {
      const symbol = tokens[i] & SYMBOL;
      const value = tokens[i + 1];
      if (symbol < COPY) {
        writePair(bits, green, symbol, red, (value >> 16) & 255);
        writePair(bits, blue, value & 255, alpha, value >>> 24);
        continue;
      }
      bits.write(green.codes[symbol], green.lengths[symbol]);
      if (symbol >= CACHED) continue;
      bits.write(tokens[i] >> SYMBOL_BITS, extraBits(symbol - COPY));
      bits.write(distance.codes[value & SYMBOL], distance.lengths[value & SYMBOL]);
      bits.write(value >> SYMBOL_BITS, extraBits(value & SYMBOL));
    }
  }
}

const writePair = (
  bits: BitWriter,
  a: HuffmanCode,
  first: number,
  b: HuffmanCode,
  second: number,
): void =>
  bits.write(
    a.codes[first] | (b.codes[second] << a.lengths[first]),
    a.lengths[first] + b.lengths[second],
  );

let encoder: WebpEncoder | undefined;

/** The stream is valid until the next call. */
export function compressWebp(grid: Grid): Uint8Array {
  checked('LIMIT_EXCEEDED', () => {
    limit(grid.width, 'the width of a WebP', MAX_SIDE, 'px');
    limit(grid.height, 'the height of a WebP', MAX_SIDE, 'px');
  });
  return (encoder ??= new WebpEncoder()).compress(grid);
}
