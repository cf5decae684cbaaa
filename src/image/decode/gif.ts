// Reading a GIF. libnsgif does the decoding. It is handed the first frame as a file of its own, so
// that the rest of an animation costs nothing, and need not be there. That file has no transparency,
// because the decoder leaves the pixels that a file lacks transparent too.
import type { ClampedBytes } from '../../codecs/bytes';
import {
  checkDeclaredSize,
  checkFrame,
  cutOff,
  damaged,
  onCanvas,
  paletteColors,
  viewOf,
  type Decoded,
  type Frame,
} from './file';
import { attempt, instanceOf } from './wasm/instance';

const [EXTENSION, IMAGE, TRAILER, GRAPHIC_CONTROL] = [0x21, 0x2c, 0x3b, 0xf9];
const [HEADER_BYTES, DESCRIPTOR_BYTES] = [13, 10];
/** The decoder's own limit. */
const MAX_GIF_PIXELS = 12 * 1024 * 1024;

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
function findFrame(bytes: Uint8Array, from: number): { at: number; clear: number | undefined } {
  let clear: number | undefined;
  for (let at = from; at + DESCRIPTOR_BYTES <= bytes.length;) {
    if (bytes[at] === IMAGE) return { at, clear };
    if (bytes[at] !== EXTENSION) damaged('GIF', `no block starts at byte ${at}`);
    if (bytes[at + 1] === GRAPHIC_CONTROL) clear = bytes[at + 3] & 1 ? bytes[at + 6] : undefined;
    at = afterBlocks(bytes, at + 2);
  }
  return cutOff('GIF', bytes);
}

interface Libnsgif {
  decode_gif(pixels: number, width: number, height: number, file: number, length: number): number;
}

function decompress(parts: Uint8Array[], { width, height }: Frame): ClampedBytes {
  const { functions, allocate, write, view } = instanceOf<Libnsgif>('GIF');
  const { address, length } = write(parts);
  const results = allocate(12);
  const status = attempt(() =>
    functions.decode_gif(results, results + 4, results + 8, address, length),
  );
  if (status !== 0) damaged('GIF', 'its pixels cannot be decoded');
  return view(viewOf(view(results, 4)).getUint32(0, true), 4 * width * height);
}

/** The palette that the decoder gets, in which the red of each colour is its index. */
const indices = (): Uint8Array => new Uint8Array(3 * 256).map((_, i) => i / 3);
const [HAS_256_COLORS, INTERLACED] = [0x87, 0x40];

/** Replaces each index by its colour, in place. */
function applyPalette(pixels: ClampedBytes, palette: Uint8Array, clear: number | undefined): void {
  const colors = paletteColors(palette);
  if (clear !== undefined) colors[clear] = 0;
  const packed = new Int32Array(pixels.buffer, pixels.byteOffset, pixels.length / 4);
  for (let i = 0; i < packed.length; i++) {
    if (packed[i] === 0) damaged('GIF', 'it has too few pixels for its size');
    packed[i] = colors[packed[i] & 255];
  }
}

export function decodeGif(bytes: Uint8Array, maxPixels: number): Decoded {
  const paletteEnd = HEADER_BYTES + paletteBytes(bytes[10]);
  const { at, clear } = findFrame(bytes, paletteEnd);
  const uint16 = (offset: number): number => viewOf(bytes).getUint16(offset, true);
  const [left, top, width, height] = [1, 3, 5, 7].map((offset) => uint16(at + offset));
  const frame = { left, top, width, height };
  // As in browsers, the picture grows to hold a first frame that sticks out of it.
  const canvas = {
    width: Math.max(uint16(6), left + width),
    height: Math.max(uint16(8), top + height),
  };
  checkDeclaredSize('GIF', canvas, Math.min(maxPixels, MAX_GIF_PIXELS));
  checkFrame('GIF', frame, canvas);
  const flags = bytes[at + 9];
  const codesAt = at + DESCRIPTOR_BYTES + paletteBytes(flags);
  const ownPalette = bytes.subarray(at + DESCRIPTOR_BYTES, codesAt);
  const palette = ownPalette.length > 0 ? ownPalette : bytes.subarray(HEADER_BYTES, paletteEnd);

  const parts = [
    // The decoder takes a size of 0×0 to mean that of the frame.
    Uint8Array.of(...bytes.subarray(0, 6), 0, 0, 0, 0, HAS_256_COLORS, 0, 0),
    indices(),
    Uint8Array.of(IMAGE, 0, 0, 0, 0, ...bytes.subarray(at + 5, at + 9), flags & INTERLACED),
    bytes.subarray(codesAt, afterBlocks(bytes, codesAt + 1)),
    Uint8Array.of(TRAILER),
  ];
  const pixels = decompress(parts, frame);
  applyPalette(pixels, palette, clear);
  return { ...canvas, data: onCanvas(pixels, frame, canvas) };
}
