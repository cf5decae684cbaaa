// Reading the first frame of a GIF. The rest of an animation costs nothing, and need not be there.
import {
  checkDeclaredSize,
  checkFrame,
  cutOff,
  damaged,
  paletteColors,
  viewOf,
  type Decoded,
} from './file';

const [EXTENSION, IMAGE, GRAPHIC_CONTROL] = [0x21, 0x2c, 0xf9];
const [HEADER_BYTES, DESCRIPTOR_BYTES] = [13, 10];
const INTERLACED = 0x40;
const MAX_CODE_BITS = 12;

/** The length of the palette that follows a header or a descriptor with these flags. */
const paletteBytes = (flags: number): number => (flags & 0x80 ? 3 << (1 + (flags & 7)) : 0);

/** Where a series of sub-blocks ends. Each starts with its length, and the last is empty. */
function afterBlocks(bytes: Uint8Array, from: number): number {
  for (let at = from; at < bytes.length; at += 1 + bytes[at]) {
    if (bytes[at] === 0) return at + 1;
  }
  return cutOff('GIF', bytes);
}

/** Where the first frame's descriptor starts, and which of its colours is transparent. */
function findFrame(
  bytes: Uint8Array,
  from: number,
): { at: number; transparent: number | undefined } {
  let transparent: number | undefined;
  for (let at = from; at + DESCRIPTOR_BYTES <= bytes.length;) {
    if (bytes[at] === IMAGE) return { at, transparent };
    if (bytes[at] !== EXTENSION) damaged('GIF', `no block starts at byte ${at}`);
    if (bytes[at + 1] === GRAPHIC_CONTROL)
      transparent = bytes[at + 3] & 1 ? bytes[at + 6] : undefined;
    at = afterBlocks(bytes, at + 2);
  }
  return cutOff('GIF', bytes);
}

/** The contents of a series of sub-blocks. */
function joinBlocks(bytes: Uint8Array, from: number): Uint8Array {
  const joined = new Uint8Array(afterBlocks(bytes, from) - from);
  let length = 0;
  for (let at = from; bytes[at] !== 0; at += 1 + bytes[at]) {
    joined.set(bytes.subarray(at + 1, at + 1 + bytes[at]), length);
    length += bytes[at];
  }
  return joined.subarray(0, length);
}

/** The first `count` indices of an LZW stream. */
function decompress(codes: Uint8Array, indexBits: number, count: number): Uint8Array {
  if (indexBits < 1 || indexBits >= MAX_CODE_BITS) damaged('GIF', 'its code size is wrong');
  const clear = 1 << indexBits;
  const end = clear + 1;
  const indices = new Uint8Array(count);
  // A code's string is one that was output earlier and the index after it, so it lies in `indices`
  // from the code's start up to and including the next code's start.
  const starts = new Int32Array((1 << MAX_CODE_BITS) + 1);
  let lastCode = end;
  for (let filled = 0, position = 0; filled < count;) {
    const bits = Math.min(MAX_CODE_BITS, 32 - Math.clz32(lastCode));
    const at = position >> 3;
    const word = codes[at] | (codes[at + 1] << 8) | (codes[at + 2] << 16);
    const code = (word >> (position & 7)) & ((1 << bits) - 1);
    position += bits;
    if (code === end || position > 8 * codes.length)
      damaged('GIF', 'it has too few pixels for its size');
    if (code > lastCode) damaged('GIF', 'its pixels cannot be decoded');
    if (code === clear) {
      lastCode = end;
      continue;
    }
    if (lastCode < 1 << MAX_CODE_BITS) starts[++lastCode] = filled;
    if (code < clear) indices[filled++] = code;
    else {
      const last = starts[code + 1];
      for (let from = starts[code]; from <= last; from++) indices[filled++] = indices[from];
    }
  }
  return indices;
}

/** The rows of a frame, in the order in which they are stored. */
function storedRows(height: number, isInterlaced: boolean): number[] {
  const rows = Array.from({ length: height }, (_, y) => y);
  const passOf = (y: number): number => [0, 3, 2, 3, 1, 3, 2, 3][y & 7];
  return isInterlaced ? rows.sort((a, b) => passOf(a) - passOf(b)) : rows;
}

export function decodeGif(bytes: Uint8Array, maxPixels: number): Decoded {
  const paletteEnd = HEADER_BYTES + paletteBytes(bytes[10]);
  const { at, transparent } = findFrame(bytes, paletteEnd);
  const uint16 = (offset: number): number => viewOf(bytes).getUint16(offset, true);
  const [left, top, width, height] = [1, 3, 5, 7].map((offset) => uint16(at + offset));
  // As in browsers, the picture grows to hold a first frame that sticks out of it.
  const canvas = {
    width: Math.max(uint16(6), left + width),
    height: Math.max(uint16(8), top + height),
  };
  checkDeclaredSize('GIF', canvas, maxPixels);
  checkFrame('GIF', { left, top, width, height }, canvas);
  const flags = bytes[at + 9];
  const codesAt = at + DESCRIPTOR_BYTES + paletteBytes(flags);
  const ownPalette = bytes.subarray(at + DESCRIPTOR_BYTES, codesAt);
  const palette = ownPalette.length > 0 ? ownPalette : bytes.subarray(HEADER_BYTES, paletteEnd);
  const colors = paletteColors(palette);
  if (transparent !== undefined) colors[transparent] = 0;

  const indices = decompress(joinBlocks(bytes, codesAt + 1), bytes[codesAt], width * height);
  const pixels = new Int32Array(canvas.width * canvas.height);
  storedRows(height, (flags & INTERLACED) !== 0).forEach((y, row) => {
    const start = (top + y) * canvas.width + left;
    for (let x = 0; x < width; x++) pixels[start + x] = colors[indices[row * width + x]];
  });
  return { ...canvas, data: new Uint8ClampedArray(pixels.buffer) };
}
