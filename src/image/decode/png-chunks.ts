// The container of a PNG file: its chunks, and the compression of its rows.
import { inflater } from '../../lazy/decoders';
import { crc32 } from '../../codecs/png/chunks';
import { checkDeclaredSize, checkFrame, cutOff, damaged, latin1, viewOf, type Frame } from './file';

export const [GREY, RGB, INDEXED, GREY_ALPHA, RGBA] = [0, 2, 3, 4, 6];

/** For each colour type, the samples in a pixel and the bits that one may have. */
const KINDS: Readonly<Record<number, { channels: number; depths: number[] } | undefined>> = {
  [GREY]: { channels: 1, depths: [1, 2, 4, 8, 16] },
  [RGB]: { channels: 3, depths: [8, 16] },
  [INDEXED]: { channels: 1, depths: [1, 2, 4, 8] },
  [GREY_ALPHA]: { channels: 2, depths: [8, 16] },
  [RGBA]: { channels: 4, depths: [8, 16] },
};

export interface Header {
  readonly width: number;
  readonly height: number;
  /** Bits in a sample. */
  readonly depth: number;
  readonly colorType: number;
  readonly channels: number;
  readonly interlaced: boolean;
}

export interface Chunks {
  readonly header: Header;
  /** The part of the picture that `compressed` holds: all of it, unless this is an animation. */
  readonly frame: Frame;
  readonly compressed: Uint8Array;
  /** The bodies of the other chunks that the picture needs, by their types. */
  readonly others: ReadonlyMap<string, Uint8Array>;
  /** Whether the bytes end before the end chunk. The picture may be whole all the same. */
  readonly isCutOff: boolean;
}

function headerOf(body: Uint8Array, maxPixels: number): Header {
  const [width, height] = [viewOf(body).getUint32(0), viewOf(body).getUint32(4)];
  checkDeclaredSize('PNG', { width, height }, maxPixels);
  const [depth, colorType, compression, filter, interlace] = body.subarray(8);
  const kind = KINDS[colorType];
  if (!kind?.depths.includes(depth) || compression !== 0 || filter !== 0 || interlace > 1) {
    return damaged('PNG', 'its header names a kind of PNG that does not exist');
  }
  return { width, height, depth, colorType, channels: kind.channels, interlaced: interlace === 1 };
}

const ESSENTIAL = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'fdAT'];
/** Chunks that are ignored if they are damaged. */
const OPTIONAL = ['eXIf', 'cICP', 'iCCP', 'sRGB', 'gAMA', 'cHRM', 'acTL', 'fcTL'];

/** The chunks that the picture needs, and the end chunk. Those that are whole are checked. */
function* neededChunks(bytes: Uint8Array): Generator<[type: string, body: Uint8Array]> {
  const view = viewOf(bytes);
  for (let at = 8; at + 8 <= bytes.length;) {
    const type = latin1(bytes, at + 4, at + 8);
    if (!/^[a-z]{4}$/i.test(type)) damaged('PNG', `no chunk starts at byte ${at}`);
    if (type === 'CgBI') damaged('PNG', "Xcode has rewritten it in Apple's own variant");
    const end = at + 8 + view.getUint32(at);
    if (type === 'IEND' || ESSENTIAL.includes(type) || OPTIONAL.includes(type)) {
      const isUnchecked = type === 'IEND' || end + 4 > bytes.length;
      if (isUnchecked || crc32(view, at + 4, end) === view.getInt32(end))
        yield [type, bytes.subarray(at + 8, end)];
      else if (ESSENTIAL.includes(type))
        damaged('PNG', `the checksum of its ${type} chunk is wrong`);
    }
    at = end + 4;
  }
}

function frameOf(control: Uint8Array, header: Header): Frame {
  const [width, height, left, top] = [4, 8, 12, 16].map((at) => viewOf(control).getUint32(at));
  checkFrame('PNG', { left, top, width, height }, header);
  return { left, top, width, height };
}

export function readChunks(bytes: Uint8Array, maxPixels: number): Chunks {
  let header: Header | undefined;
  const others = new Map<string, Uint8Array>();
  const compressed = new Uint8Array(bytes.length);
  let [length, isCutOff] = [0, true];
  for (const [type, body] of neededChunks(bytes)) {
    if (type === 'IEND' || (type === 'fcTL' && length > 0)) {
      isCutOff = false;
      break;
    }
    // An animation may start with a still picture that is none of its frames.
    const isFallback = type === 'IDAT' && others.has('acTL') && !others.has('fcTL');
    if (type === 'IHDR' && body.length === 13) header ??= headerOf(body, maxPixels);
    else if ((type === 'IDAT' && !isFallback) || type === 'fdAT') {
      const pixels = body.subarray(type === 'fdAT' ? 4 : 0);
      compressed.set(pixels, length);
      length += pixels.length;
    } else if (length === 0) {
      // What follows the pixels is out of place, and neither rotates nor converts them.
      others.set(type, body);
    }
  }
  if (isCutOff && length === 0) cutOff('PNG', bytes);
  if (!header) return damaged('PNG', 'it has no header');
  const control = others.get('fcTL');
  const whole = { left: 0, top: 0, width: header.width, height: header.height };
  const frame = control?.length === 26 ? frameOf(control, header) : whole;
  return { header, frame, compressed: compressed.subarray(0, length), others, isCutOff };
}

/** Deflate grows by about a thousand times at most, so one step makes no more than 17 MB. */
const STEP = 16_384;
/** More input than this with no output means that the stream has ended: no block is so long. */
const MAX_IDLE = 8 * STEP;

/**
 * The first `length` bytes of a zlib stream, or `undefined` if it is damaged or ends before them.
 * It stops there, however much more the stream holds.
 */
export function inflate(compressed: Uint8Array, length: number): Uint8Array | undefined {
  const bytes = new Uint8Array(length);
  let [filled, idle] = [0, 0];
  const { Unzlib } = inflater();
  const stream = new Unzlib((part) => {
    bytes.set(part.subarray(0, length - filled), filled);
    filled = Math.min(length, filled + part.length);
    if (part.length > 0) idle = 0;
  });
  try {
    for (let at = 0; at < compressed.length && filled < length && idle <= MAX_IDLE; at += STEP) {
      idle += STEP;
      stream.push(compressed.subarray(at, at + STEP));
    }
  } catch {
    return undefined;
  }
  return filled === length ? bytes : undefined;
}
