// The outside of a PNG file: its chunks, and the compression of its rows.
import { Unzlib } from 'fflate/browser';
import { crc32 } from '../../codecs/png/chunks';
import { checkDeclaredSize, cutOff, damaged, latin1, viewOf } from './file';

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
  readonly palette: Uint8Array | undefined;
  readonly transparency: Uint8Array | undefined;
  readonly exif: Uint8Array | undefined;
  readonly compressed: Uint8Array;
}

function headerOf(body: Uint8Array, maxPixels: number): Header {
  const [width, height] = [viewOf(body).getUint32(0), viewOf(body).getUint32(4)];
  checkDeclaredSize('PNG', width, height, maxPixels);
  const [depth, colorType, compression, filter, interlace] = body.subarray(8);
  const kind = KINDS[colorType];
  if (!kind?.depths.includes(depth) || compression !== 0 || filter !== 0 || interlace > 1) {
    return damaged('PNG', 'its header names a kind of PNG that does not exist');
  }
  return { width, height, depth, colorType, channels: kind.channels, interlaced: interlace === 1 };
}

const NEEDED = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'eXIf'];

/** The chunks that the picture needs, with their checksums verified. */
function* neededChunks(bytes: Uint8Array): Generator<[type: string, body: Uint8Array]> {
  const view = viewOf(bytes);
  for (let at = 8; ;) {
    if (at + 12 > bytes.length) cutOff('PNG', bytes);
    const type = latin1(bytes, at + 4, at + 8);
    if (type === 'IEND') return;
    if (!/^[a-z]{4}$/i.test(type)) damaged('PNG', `no chunk starts at byte ${at}`);
    if (type === 'CgBI') damaged('PNG', "Xcode has rewritten it in Apple's own variant");
    const end = at + 8 + view.getUint32(at);
    if (end + 4 > bytes.length) cutOff('PNG', bytes);
    if (NEEDED.includes(type)) {
      if ((crc32(bytes, at + 4, end) | 0) === view.getInt32(end))
        yield [type, bytes.subarray(at + 8, end)];
      else if (type !== 'eXIf') damaged('PNG', `the checksum of its ${type} chunk is wrong`);
    }
    at = end + 4;
  }
}

export function readChunks(bytes: Uint8Array, maxPixels: number): Chunks {
  let header: Header | undefined;
  const others = new Map<string, Uint8Array>();
  const compressed = new Uint8Array(bytes.length);
  let length = 0;
  for (const [type, body] of neededChunks(bytes)) {
    if (type === 'IHDR' && body.length === 13) header ??= headerOf(body, maxPixels);
    else if (type === 'IDAT') {
      compressed.set(body, length);
      length += body.length;
    } else if (type !== 'eXIf' || length === 0) {
      // EXIF that follows the pixels is out of place, and does not turn them.
      others.set(type, body);
    }
  }
  return {
    header: header ?? damaged('PNG', 'it has no header'),
    palette: others.get('PLTE'),
    transparency: others.get('tRNS'),
    exif: others.get('eXIf'),
    compressed: compressed.subarray(0, length),
  };
}

/** Deflate grows by about a thousand times at most, so one step makes no more than 17 MB. */
const STEP = 16_384;
/** More input than this with no output means that the stream has ended: no block is so long. */
const MAX_IDLE = 8 * STEP;

/** The first `length` bytes of a zlib stream. It stops there, however much more the stream holds. */
export function inflate(compressed: Uint8Array, length: number): Uint8Array {
  const rows = new Uint8Array(length);
  let [filled, idle] = [0, 0];
  const stream = new Unzlib((part) => {
    rows.set(part.subarray(0, length - filled), filled);
    filled = Math.min(length, filled + part.length);
    if (part.length > 0) idle = 0;
  });
  try {
    for (let at = 0; at < compressed.length && filled < length && idle <= MAX_IDLE; at += STEP) {
      idle += STEP;
      stream.push(compressed.subarray(at, at + STEP), at + STEP >= compressed.length);
    }
  } catch {
    damaged('PNG', 'its pixels cannot be decompressed');
  }
  if (filled < length) damaged('PNG', 'it has too few pixels for its size');
  return rows;
}
