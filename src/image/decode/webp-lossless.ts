// Decoding a lossless WebP (RFC 9649, section 3). Pixels are ARGB until the last step.
import { limit } from '../../check/expect';
import {
  BLACK,
  CACHED,
  cacheSlot,
  clampPair,
  COLOR_INDEXING,
  COPY,
  CROSS_COLOR,
  DISTANCE_SYMBOLS,
  evenBytes,
  extraBits,
  gradient,
  NEARBY,
  oddBytes,
  PREDICTOR,
} from '../../codecs/webp/lossless';
import { damaged, type Size } from './file';
import { BitReader, readCode, type Code } from './webp-codes';

const MAX_CACHE_BITS = 11;
/** A few bytes can describe kilobytes of tables. libwebp writes at most 2,600 groups. */
const MAX_GROUPS = 4096;

/** A small picture, whose pixels each hold a setting for a square of 2 to the power of `bits` pixels. */
interface Blocks {
  readonly bits: number;
  readonly columns: number;
  readonly values: Int32Array;
}

const blockCount = (pixels: number, bits: number): number => (pixels + (1 << bits) - 1) >> bits;

function readBlocks(reader: BitReader, width: number, height: number): Blocks {
  const bits = 2 + reader.read(3);
  const columns = blockCount(width, bits);
  return { bits, columns, values: readPixels(reader, columns, blockCount(height, bits), false) };
}

/** The pixels that have a code for their distance, as steps left and up. The nearest come first. */
const NEARBY_STEPS = /* @__PURE__ */ Array.from({ length: 128 }, (_, i) => ({
  x: 8 - (i & 15),
  y: 7 - (i >> 4),
}))
  .slice(0, NEARBY)
  .sort((a, b) => a.x ** 2 + a.y ** 2 - (b.x ** 2 + b.y ** 2));

/** The length or the distance code that a symbol and its extra bits stand for. */
const readNumber = (reader: BitReader, symbol: number): number =>
  symbol < 4
    ? symbol + 1
    : ((2 + (symbol & 1)) << extraBits(symbol)) + reader.read(extraBits(symbol)) + 1;

function readDistance(reader: BitReader, code: Code, width: number): number {
  const number = readNumber(reader, reader.symbol(code));
  if (number > NEARBY) return number - NEARBY;
  const { x, y } = NEARBY_STEPS[number - 1];
  return Math.max(1, x + y * width);
}

/** The five Huffman codes of a part of the picture. */
type Group = Readonly<Record<'green' | 'red' | 'blue' | 'alpha' | 'distance', Code>>;

function readGroups(reader: BitReader, numbers: Int32Array, cacheSize: number): Group[] {
  const count = 1 + numbers.reduce((a, b) => Math.max(a, b));
  limit(count, 'image', MAX_GROUPS, 'groups of Huffman codes');
  return Array.from({ length: count }, () => ({
    green: readCode(reader, CACHED + cacheSize),
    red: readCode(reader, 256),
    blue: readCode(reader, 256),
    alpha: readCode(reader, 256),
    distance: readCode(reader, DISTANCE_SYMBOLS),
  }));
}

/** One block that covers any picture. */
const ONE_BLOCK: Blocks = { bits: 14, columns: 1, values: /* @__PURE__ */ new Int32Array(1) };

/** Reads literals, copies and cached colours. Only the main picture may have several groups of codes. */
function readPixels(reader: BitReader, width: number, height: number, isMain: boolean): Int32Array {
  const hasCache = reader.read(1) === 1;
  const cacheBits = hasCache ? reader.read(4) : 1;
  if (cacheBits < 1 || cacheBits > MAX_CACHE_BITS) damaged('WebP', 'its colour cache is invalid');
  const cache = new Int32Array(hasCache ? 1 << cacheBits : 0);
  const blocks = isMain && reader.read(1) ? readBlocks(reader, width, height) : ONE_BLOCK;
  const groupNumbers = blocks.values.map((value) => (value >> 8) & 0xffff);
  const groups = readGroups(reader, groupNumbers, cache.length);

  const { bits, columns } = blocks;
  const pixels = new Int32Array(width * height);
  for (let at = 0; at < pixels.length;) {
    const y = (at / width) | 0;
    const column = (at - y * width) >> bits;
    const { green, red, blue, alpha, distance } =
      groups[groupNumbers[(y >> bits) * columns + column]];
    const blockEnd = y * width + Math.min(width, (column + 1) << bits);
    while (at < blockEnd) {
      const start = at;
      const symbol = reader.symbol(green);
      if (symbol < COPY) {
        const rgb = (reader.symbol(red) << 16) | (symbol << 8) | reader.symbol(blue);
        pixels[at++] = (reader.symbol(alpha) << 24) | rgb;
      } else if (symbol < CACHED) {
        const end = at + readNumber(reader, symbol - COPY);
        const back = readDistance(reader, distance, width);
        if (back > at || end > pixels.length) damaged('WebP', 'a copy lies outside the picture');
        for (; at < end; at++) pixels[at] = pixels[at - back];
      } else pixels[at++] = cache[symbol - CACHED];
      if (!hasCache) continue;
      for (let i = start; i < at; i++) cache[cacheSlot(pixels[i], cacheBits)] = pixels[i];
    }
  }
  return pixels;
}

/** Adds each of four bytes to its own, with no carry between them. */
const addBytes = (a: number, b: number): number =>
  ((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) ^ ((a ^ b) & 0x80808080);

/** The mean of each channel, rounded down. */
const mean = (a: number, b: number): number => ((a & b) + (((a ^ b) >>> 1) & 0x7f7f7f7f)) | 0;

/** The sum of the differences of the four channels. */
const manhattan = (a: number, b: number): number =>
  Math.abs((a & 255) - (b & 255)) +
  Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)) +
  Math.abs(((a >> 16) & 255) - ((b >> 16) & 255)) +
  Math.abs((a >>> 24) - (b >>> 24));

/** `a + (a - b) / 2` for two channels, each in 16 bits. The half is rounded towards zero. */
function extrapolatePair(a: number, b: number): number {
  const difference = a + 0x2000200 - b;
  const isNegative = (difference >> 8) & 0x10001;
  return clampPair(a + (((difference + isNegative) >> 1) & 0x1ff01ff));
}

const extrapolate = (a: number, b: number): number =>
  extrapolatePair(evenBytes(a), evenBytes(b)) | (extrapolatePair(oddBytes(a), oddBytes(b)) << 8);

type Predictor = (left: number, above: number, corner: number, aboveRight: number) => number;

const PREDICTORS: readonly Predictor[] = [
  () => BLACK,
  (left) => left,
  (_left, above) => above,
  (_left, _above, _corner, aboveRight) => aboveRight,
  (_left, _above, corner) => corner,
  (left, above, _corner, aboveRight) => mean(mean(left, aboveRight), above),
  (left, _above, corner) => mean(left, corner),
  (left, above) => mean(left, above),
  (_left, above, corner) => mean(above, corner),
  (_left, above, _corner, aboveRight) => mean(above, aboveRight),
  (left, above, corner, aboveRight) => mean(mean(left, corner), mean(above, aboveRight)),
  (left, above, corner) => (manhattan(above, corner) < manhattan(left, corner) ? left : above),
  gradient,
  (left, above, corner) => extrapolate(mean(left, above), corner),
  () => BLACK,
  () => BLACK,
];

function addPredictions(
  pixels: Int32Array,
  width: number,
  { bits, columns, values }: Blocks,
): void {
  pixels[0] = addBytes(pixels[0], BLACK);
  for (let at = 1; at < width; at++) pixels[at] = addBytes(pixels[at], pixels[at - 1]);
  for (let y = 1, at = width; at < pixels.length; y++) {
    let corner = pixels[at - width];
    let left = addBytes(pixels[at], corner);
    pixels[at++] = left;
    for (let column = 0; column < columns; column++) {
      const predict = PREDICTORS[(values[(y >> bits) * columns + column] >> 8) & 15];
      for (const end = y * width + Math.min(width, (column + 1) << bits); at < end; at++) {
        const above = pixels[at - width];
        left = addBytes(pixels[at], predict(left, above, corner, pixels[at - width + 1]));
        pixels[at] = left;
        corner = above;
      }
    }
  }
}

const signedByte = (value: number): number => (value << 24) >> 24;

/** Adds a multiple of green to red, and multiples of both to blue. The factors are in 32nds. */
function addCrossColors(
  pixels: Int32Array,
  width: number,
  { bits, columns, values }: Blocks,
): void {
  for (let y = 0, at = 0; at < pixels.length; y++) {
    for (let column = 0; column < columns; column++) {
      const factors = values[(y >> bits) * columns + column];
      const greenToRed = signedByte(factors);
      const greenToBlue = signedByte(factors >> 8);
      const redToBlue = signedByte(factors >> 16);
      for (const end = y * width + Math.min(width, (column + 1) << bits); at < end; at++) {
        const pixel = pixels[at];
        const green = signedByte(pixel >> 8);
        const red = signedByte((pixel >> 16) + ((greenToRed * green) >> 5));
        const blue = (pixel & 255) + ((greenToBlue * green) >> 5) + ((redToBlue * red) >> 5);
        pixels[at] = (pixel & 0xff00ff00) | ((red & 255) << 16) | (blue & 255);
      }
    }
  }
}

function addGreen(pixels: Int32Array): void {
  for (let at = 0; at < pixels.length; at++)
    pixels[at] = addBytes(pixels[at], ((pixels[at] >> 8) & 255) * 0x10001);
}

/** Reads a palette, and then its indices by `readRest`. Up to eight are bundled in a pixel's green. */
function readIndexed(
  reader: BitReader,
  { width, height }: Size,
  readRest: (width: number) => Int32Array,
): Int32Array {
  const size = 1 + reader.read(8);
  const palette = new Int32Array(256);
  palette.set(readPixels(reader, size, 1, false));
  for (let i = 1; i < size; i++) palette[i] = addBytes(palette[i], palette[i - 1]);

  const bundleBits = size <= 2 ? 3 : size <= 4 ? 2 : size <= 16 ? 1 : 0;
  const indexBits = 8 >> bundleBits;
  const columns = blockCount(width, bundleBits);
  const bundles = readRest(columns);
  const pixels = bundleBits === 0 ? bundles : new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const bundle = bundles[y * columns + (x >> bundleBits)] >> 8;
      pixels[y * width + x] = palette[(bundle >> ((x * indexBits) & 7)) & ((1 << indexBits) - 1)];
    }
  }
  return pixels;
}

/** Reads a transform and all that follows it, and then undoes it. `used` lists those before it. */
function readTransformed(reader: BitReader, { width, height }: Size, used: number[]): Int32Array {
  if (!reader.read(1)) return readPixels(reader, width, height, true);
  const kind = reader.read(2);
  if (used.includes(kind)) damaged('WebP', 'it has one transform twice');
  const readRest = (width: number): Int32Array =>
    readTransformed(reader, { width, height }, [...used, kind]);
  if (kind === COLOR_INDEXING) return readIndexed(reader, { width, height }, readRest);
  const hasBlocks = kind === PREDICTOR || kind === CROSS_COLOR;
  const blocks = hasBlocks ? readBlocks(reader, width, height) : ONE_BLOCK;
  const pixels = readRest(width);
  if (kind === PREDICTOR) addPredictions(pixels, width, blocks);
  else if (kind === CROSS_COLOR) addCrossColors(pixels, width, blocks);
  else addGreen(pixels);
  return pixels;
}

/** The packed colours of a bitstream, without its header. */
export function decodeLossless(bytes: Uint8Array, size: Size): Int32Array<ArrayBuffer> {
  const pixels = readTransformed(new BitReader(bytes), size, []);
  for (let at = 0; at < pixels.length; at++) {
    const argb = pixels[at];
    pixels[at] = (argb & 0xff00ff00) | ((argb >> 16) & 255) | ((argb & 255) << 16);
  }
  return pixels as Int32Array<ArrayBuffer>;
}
