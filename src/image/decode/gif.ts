// Reading a GIF. libnsgif does the decoding. It is handed the first frame as a file of its own, so
// that the rest of an animation costs nothing, and need not be there.
import type { ClampedBytes } from '../../codecs/bytes';
import {
  checkDeclaredSize,
  checkFrame,
  cutOff,
  damaged,
  onCanvas,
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

function hasTransparency(pixels: ClampedBytes): boolean {
  for (let alpha = 3; alpha < pixels.length; alpha += 4) if (pixels[alpha] === 0) return true;
  return false;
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
  const end = afterBlocks(bytes, at + DESCRIPTOR_BYTES + paletteBytes(bytes[at + 9]) + 1);

  const parts = [
    // The decoder takes a size of 0×0 to mean that of the frame.
    Uint8Array.of(...bytes.subarray(0, 6), 0, 0, 0, 0),
    bytes.subarray(10, paletteEnd),
    Uint8Array.of(EXTENSION, GRAPHIC_CONTROL, 4, clear === undefined ? 0 : 1, 0, 0, clear ?? 0, 0),
    Uint8Array.of(IMAGE, 0, 0, 0, 0),
    bytes.subarray(at + 5, end),
    Uint8Array.of(TRAILER),
  ];
  const pixels = decompress(parts, frame);
  // Where the coded pixels end too soon, the decoder leaves the rest transparent.
  if (clear === undefined && hasTransparency(pixels))
    damaged('GIF', 'it has too few pixels for its size');
  return { ...canvas, data: onCanvas(pixels, frame, canvas) };
}
