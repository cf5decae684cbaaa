// Reading a WebP, or the first frame of an animated one. libwebp decodes lossy colours and nothing
// else. This build has CVE-2023-4863 in its lossless decoder, which also reads compressed alpha.
import type { ClampedBytes } from '../../codecs/bytes';
import { chunk } from '../../codecs/webp/chunks';
import { gradient, SIGNATURE } from '../../codecs/webp/lossless';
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
import { decodeLossless } from './webp-lossless';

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

interface Libwebp {
  WebPDecodeRGBA(file: number, length: number, width: number, height: number): number;
}

/** libwebp gets one lossy chunk with no file around it, so no bytes can select its other decoder. */
function lossyPixels(coded: Uint8Array, { width, height }: Size): ClampedBytes {
  const { functions, allocate, write, view } = instanceOf<Libwebp>('WebP');
  const { address, length } = write([chunk(LOSSY, [coded])]);
  const size = allocate(8);
  const pixels = attempt(() => functions.WebPDecodeRGBA(address, length, size, size + 4));
  if (!pixels) return damaged('WebP', 'its pixels cannot be decoded');
  return view(pixels, 4 * width * height);
}

function losslessPixels(coded: Uint8Array, size: Size): ClampedBytes {
  const version = coded[4] >> 5;
  if (coded[0] !== SIGNATURE || version !== 0) damaged('WebP', 'its lossless header is unknown');
  return new Uint8ClampedArray(decodeLossless(coded.subarray(5), size).buffer);
}

const [NO_FILTER, HORIZONTAL, VERTICAL] = [0, 1, 2];

/** Adds to each alpha what the filter predicts from its neighbours. */
function unfilterAlpha(data: ClampedBytes, filter: number, width: number): void {
  const stride = 4 * width;
  const add = (at: number, predicted: number): void => {
    data[at] = (data[at] + predicted) & 255;
  };
  for (let at = 7; at < stride; at += 4) add(at, data[at - 4]);
  for (let start = stride + 3; start < data.length; start += stride) {
    add(start, data[start - stride]);
    for (let at = start + 4; at < start + stride; at += 4) {
      const left = data[at - 4];
      const above = data[at - stride];
      if (filter === HORIZONTAL) add(at, left);
      else if (filter === VERTICAL) add(at, above);
      else add(at, gradient(left, above, data[at - stride - 4]));
    }
  }
}

/** Gives a lossy frame the alpha of its own chunk, which holds bytes, or a lossless picture's green. */
function applyAlpha(data: ClampedBytes, alpha: Uint8Array, size: Size): void {
  const flags = alpha[0];
  const body = alpha.subarray(1);
  const count = size.width * size.height;
  if ((flags & 0b1110_0010) !== 0) damaged('WebP', 'its alpha has an unknown header');
  if (flags & 1) {
    const pixels = decodeLossless(body, size);
    for (let i = 0; i < count; i++) data[4 * i + 3] = (pixels[i] >> 8) & 255;
  } else {
    if (body.length < count) damaged('WebP', 'its alpha has too few pixels for its size');
    for (let i = 0; i < count; i++) data[4 * i + 3] = body[i];
  }
  const filter = (flags >> 2) & 3;
  if (filter !== NO_FILTER) unfilterAlpha(data, filter, size.width);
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

  const pixels = type === LOSSY ? lossyPixels(coded, frame) : losslessPixels(coded, frame);
  if (type === LOSSY && alpha) applyAlpha(pixels, alpha, frame);
  return {
    width: canvas.width,
    height: canvas.height,
    data: onCanvas(pixels, frame, canvas),
    colorSpace: profile && profileSpace(profile, false),
  };
}
