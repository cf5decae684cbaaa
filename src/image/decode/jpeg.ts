// jpeg-js does the decoding. It trusts its input too far, so it is handed a checked file that holds
// only the segments that make up the picture.
import { decode, type UintArrRet } from 'jpeg-js';
import { fail, limit } from '../../check/expect';
import { checkDeclaredSize, cutOff, damaged, latin1, viewOf, type Decoded } from './file';

/** jpeg-js needs about 25 bytes for each pixel. This admits a 24-megapixel photograph. */
const MAX_JPEG_PIXELS = 25_000_000;
/** Each scan walks the whole picture, however short it is. Encoders write about ten. */
const MAX_SCANS = 64;

const [HUFFMAN_TABLES, END, SCAN, QUANTIZATION_TABLES, RESTART_INTERVAL] = [
  0xc4, 0xd9, 0xda, 0xdb, 0xdd,
];
const [JFIF, EXIF, ADOBE, PROGRESSIVE_FRAME] = [0xe0, 0xe1, 0xee, 0xc2];
const NEEDED = [HUFFMAN_TABLES, SCAN, QUANTIZATION_TABLES, RESTART_INTERVAL, ADOBE];

const isFrame = (marker: number): boolean =>
  marker >> 4 === 0xc && ![HUFFMAN_TABLES, 0xc8, 0xcc].includes(marker);

/** Where the next marker starts. Padding, escaped bytes and restart markers are passed over. */
function nextMarker(bytes: Uint8Array, from: number): number {
  for (let at = bytes.indexOf(0xff, from); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const marker = bytes[at + 1];
    if (marker >= 0xc0 && marker < 0xff && (marker < 0xd0 || marker > 0xd8)) return at;
  }
  return cutOff('JPEG', bytes);
}

interface Segment {
  readonly marker: number;
  readonly body: Uint8Array;
  /** With its marker and length, and for a scan the coded data that follows. */
  readonly whole: Uint8Array;
}

function* segmentsOf(bytes: Uint8Array): Generator<Segment> {
  for (let at = nextMarker(bytes, 2); bytes[at + 1] !== END;) {
    const marker = bytes[at + 1];
    const end = at + 2 + Math.max(2, (bytes[at + 2] << 8) | bytes[at + 3]);
    const next = nextMarker(bytes, end);
    const whole = bytes.subarray(at, marker === SCAN ? next : end);
    yield { marker, body: bytes.subarray(at + 4, end), whole };
    at = next;
  }
}

interface Frame {
  readonly width: number;
  readonly height: number;
  /** The names of its channels, a letter or a number for each. */
  readonly channels: string;
}

function frameOf({ marker, body }: Segment, maxPixels: number): Frame {
  if (body.length < 6 || body.length !== 6 + 3 * body[5])
    damaged('JPEG', 'its header has the wrong length');
  const [height, width] = [viewOf(body).getUint16(1), viewOf(body).getUint16(3)];
  checkDeclaredSize('JPEG', width, height, Math.min(maxPixels, MAX_JPEG_PIXELS));
  if (marker > PROGRESSIVE_FRAME || body[0] !== 8) {
    const kind =
      marker > 0xc8
        ? 'an arithmetic-coded'
        : marker > PROGRESSIVE_FRAME
          ? 'a lossless or hierarchical'
          : `a ${body[0]}-bit`;
    fail(
      'image',
      `this is ${kind} JPEG file: save it as an ordinary JPEG or a PNG`,
      'UNSUPPORTED_FORMAT',
    );
  }
  if (![1, 3, 4].includes(body[5])) damaged('JPEG', `it has ${body[5]} channels`);
  const names = body.subarray(6).filter((_, i) => i % 3 === 0);
  return { width, height, channels: String.fromCharCode(...names) };
}

interface Contents {
  readonly frame: Frame;
  readonly exif: Uint8Array | undefined;
  /** Whether three channels are red, green and blue, rather than brightness and two of colour. */
  readonly isRgb: boolean;
  /** The file without what the decoder has no use for. */
  readonly file: Uint8Array;
}

function contentsOf(bytes: Uint8Array, maxPixels: number): Contents {
  let frame: Frame | undefined;
  let exif: Uint8Array | undefined;
  let transform: number | undefined;
  let isJfif = false;
  const file = new Uint8Array(bytes.length + 2);
  file.set([0xff, 0xd8]);
  let length = 2;
  for (const segment of segmentsOf(bytes)) {
    const { marker, body, whole } = segment;
    if (marker === JFIF && latin1(body, 0, 5) === 'JFIF\0') isJfif = true;
    if (marker === EXIF && latin1(body, 0, 5) === 'Exif\0') exif ??= body.subarray(6);
    if (marker === ADOBE && latin1(body, 0, 5) === 'Adobe') transform = body[11];
    if (isFrame(marker)) {
      frame = frame ? damaged('JPEG', 'it has two headers') : frameOf(segment, maxPixels);
    } else if (!NEEDED.includes(marker)) continue;
    file.set(whole, length);
    length += whole.length;
  }
  if (!frame) return damaged('JPEG', 'it has no header');
  file.set([0xff, END], length);
  // A JFIF file is never in RGB, whatever else it says.
  const isRgb =
    !isJfif && frame.channels.length === 3 && (transform === 0 || frame.channels === 'RGB');
  return { frame, exif, isRgb, file: file.subarray(0, length + 2) };
}

/** Counts by the bytes alone, so that a scan which is hidden within another segment counts too. */
function checkScans(file: Uint8Array): void {
  let scans = 0;
  for (let at = file.indexOf(0xff); at >= 0; at = file.indexOf(0xff, at + 1)) {
    if (file[at + 1] === SCAN) scans++;
  }
  if (scans === 0) damaged('JPEG', 'it has no pixels');
  limit(scans, 'image', MAX_SCANS, 'JPEG scans');
}

function pixelsOf({ frame, isRgb, file }: Contents): UintArrRet {
  // Allowing only what this size needs stops a header that is hidden as a scan may be.
  const padded = (frame.width + 32) * (frame.height + 32);
  try {
    return decode(file, {
      useTArray: true,
      colorTransform: isRgb ? false : undefined,
      maxMemoryUsageInMB: 1 + (padded * (6 * frame.channels.length + 4)) / 2 ** 20,
    });
  } catch {
    return damaged('JPEG', 'its pixels cannot be decoded');
  }
}

export function decodeJpeg(bytes: Uint8Array, maxPixels: number): Decoded {
  const contents = contentsOf(bytes, maxPixels);
  const { frame, exif, file } = contents;
  checkScans(file);
  // Each block of 8×8 pixels takes a bit at least.
  if (file.length * 8 * 64 < frame.width * frame.height)
    damaged('JPEG', 'it is too short for its size');
  const { width, height, data } = pixelsOf(contents);
  if (width !== frame.width || height !== frame.height) damaged('JPEG', 'it has two headers');
  return { width, height, data: new Uint8ClampedArray(data.buffer as ArrayBuffer), exif };
}
