// Reading a WebP. libwebp does the decoding. It reads no animation, so the first frame is taken out
// of the file and handed to it as a still picture.
import type { ClampedBytes } from '../../codecs/bytes';
import {
  checkDeclaredSize,
  checkFrame,
  cutOff,
  damaged,
  latin1,
  onCanvas,
  viewOf,
  type Decoded,
  type Frame,
  type Size,
} from './file';
import { profileSpace } from './icc';
import { attempt, instanceOf } from './wasm/instance';

const [LOSSY, LOSSLESS, ALPHA] = ['VP8 ', 'VP8L', 'ALPH'];
const [CANVAS, PROFILE, FRAME] = ['VP8X', 'ICCP', 'ANMF'];
const NEEDED = [LOSSY, LOSSLESS, ALPHA, CANVAS, PROFILE, FRAME];

/** The bodies of the chunks up to the first one of pixels, which may lie within a frame. */
function chunksOf(bytes: Uint8Array): Map<string, Uint8Array> {
  const chunks = new Map<string, Uint8Array>();
  for (let at = 12; !chunks.has(LOSSY) && !chunks.has(LOSSLESS);) {
    if (at + 8 > bytes.length) cutOff('WebP', bytes);
    const type = latin1(bytes, at, at + 4);
    if (!/^[ -~]{4}$/.test(type)) damaged('WebP', `no chunk starts at byte ${at}`);
    // A frame has 16 bytes of its own, and then chunks.
    const length = type === FRAME ? 16 : viewOf(bytes).getUint32(at + 4, true);
    if (at + 8 + length > bytes.length) cutOff('WebP', bytes);
    if (NEEDED.includes(type)) chunks.set(type, bytes.subarray(at + 8, at + 8 + length));
    at += 8 + length + (length % 2);
  }
  return chunks;
}

const uint24 = (bytes: Uint8Array, at: number): number =>
  bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16);

/** The size that the coded pixels give themselves. Each side has 14 bits. */
const sizeOf = (type: string, body: Uint8Array): Size =>
  type === LOSSY
    ? { width: uint24(body, 6) & 0x3fff, height: uint24(body, 8) & 0x3fff }
    : { width: 1 + (uint24(body, 1) & 0x3fff), height: 1 + ((uint24(body, 2) >> 6) & 0x3fff) };

function chunk(type: string, body: Uint8Array): Uint8Array[] {
  const head = Uint8Array.from(`${type}\0\0\0\0`, (letter) => letter.charCodeAt(0));
  viewOf(head).setUint32(4, body.length, true);
  return [head, body, new Uint8Array(body.length % 2)];
}

interface Libwebp {
  WebPDecodeRGBA(file: number, length: number, width: number, height: number): number;
}

/** libwebp takes chunks of alpha and of pixels with no file around them. */
function decompress(parts: Uint8Array[], { width, height }: Size): ClampedBytes {
  const { functions, allocate, write, view } = instanceOf<Libwebp>('WebP');
  const { address, length } = write(parts);
  const size = allocate(8);
  const pixels = attempt(() => functions.WebPDecodeRGBA(address, length, size, size + 4));
  if (!pixels) return damaged('WebP', 'its pixels cannot be decoded');
  return view(pixels, 4 * width * height);
}

export function decodeWebp(bytes: Uint8Array, maxPixels: number): Decoded {
  const chunks = chunksOf(bytes);
  const [header, place, alpha, profile] = [CANVAS, FRAME, ALPHA, PROFILE].map((it) =>
    chunks.get(it),
  );
  const type = chunks.has(LOSSY) ? LOSSY : LOSSLESS;
  const coded = chunks.get(type) as Uint8Array;
  const frame: Frame = {
    ...sizeOf(type, coded),
    left: place ? 2 * uint24(place, 0) : 0,
    top: place ? 2 * uint24(place, 3) : 0,
  };
  const canvas = header ? { width: 1 + uint24(header, 4), height: 1 + uint24(header, 7) } : frame;
  checkDeclaredSize('WebP', canvas, maxPixels);
  checkFrame('WebP', frame, canvas);
  if (!place && frame.width * frame.height < canvas.width * canvas.height)
    damaged('WebP', 'it has too few pixels for its size');

  const parts = [...(alpha ? chunk(ALPHA, alpha) : []), ...chunk(type, coded)];
  return {
    width: canvas.width,
    height: canvas.height,
    data: onCanvas(decompress(parts, frame), frame, canvas),
    colorSpace: profile && profileSpace(profile, false),
  };
}
