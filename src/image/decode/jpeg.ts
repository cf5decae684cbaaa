// Reading a JPEG. libjpeg-turbo does the decoding. It sets no limits and invents what a file
// lacks, so the file is checked first, and the decoder is handed only the segments that were checked.
import { fail, limit } from '../../check/expect';
import { joinBytes, type ClampedBytes } from '../../codecs/bytes';
import {
  checkDeclaredSize,
  cutOff,
  damaged,
  latin1,
  viewOf,
  type Decoded,
  type Size,
} from './file';
import { profileSpace } from './icc';
import { attempt, instanceOf } from './wasm/instance';

/** Each scan walks the whole picture, however short it is. Encoders write about ten. */
const MAX_SCANS = 64;
/** Real files have a few dozen segments, or some hundreds where a phone stores a depth map. */
const MAX_SEGMENTS = 10_000;

const [PROGRESSIVE_FRAME, HUFFMAN_TABLES, START, END, SCAN] = [0xc2, 0xc4, 0xd8, 0xd9, 0xda];
const [QUANTIZATION_TABLES, RESTART_INTERVAL] = [0xdb, 0xdd];
const [JFIF, EXIF, PROFILE, ADOBE] = [0xe0, 0xe1, 0xe2, 0xee];
const NEEDED = [HUFFMAN_TABLES, SCAN, QUANTIZATION_TABLES, RESTART_INTERVAL, JFIF, ADOBE];

const isFrame = (marker: number): boolean =>
  marker >> 4 === 0xc && ![HUFFMAN_TABLES, 0xc8, 0xcc].includes(marker);

/**
 * Where the next marker starts, or else the file's end. Padding, escaped bytes and restart markers
 * are skipped.
 */
function nextMarker(bytes: Uint8Array, from: number): number {
  for (let at = bytes.indexOf(0xff, from); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const marker = bytes[at + 1];
    if (marker >= 0xc0 && marker < 0xff && (marker < 0xd0 || marker > START)) return at;
  }
  return bytes.length;
}

interface Segment {
  readonly marker: number;
  readonly body: Uint8Array;
  /** With its marker and length, and for a scan the coded data that follows. */
  readonly whole: Uint8Array;
}

/** The segments before the end marker, and whether the file has that marker. */
function segmentsOf(bytes: Uint8Array): { segments: Segment[]; hasEnd: boolean } {
  const segments: Segment[] = [];
  for (let at = nextMarker(bytes, 2); ;) {
    const marker = bytes[at + 1];
    const end = at + 2 + Math.max(2, (bytes[at + 2] << 8) | bytes[at + 3]);
    if (marker === END || end > bytes.length) return { segments, hasEnd: marker === END };
    const next = nextMarker(bytes, end);
    const whole = bytes.subarray(at, marker === SCAN ? next : end);
    segments.push({ marker, body: bytes.subarray(at + 4, end), whole });
    limit(segments.length, 'image', MAX_SEGMENTS, 'JPEG segments');
    at = next;
  }
}

interface Header extends Size {
  readonly channels: number;
  readonly isProgressive: boolean;
}

function unsupportedKind({ marker, body: [bits] }: Segment): string | undefined {
  if (marker > 0xc8) return 'an arithmetic-coded';
  if (marker > PROGRESSIVE_FRAME) return 'a lossless or hierarchical';
  return bits === 8 ? undefined : `a ${bits}-bit`;
}

function headerOf(frame: Segment, maxPixels: number): Header {
  const { marker, body } = frame;
  const channels = body[5];
  if (body.length !== 6 + 3 * channels) damaged('JPEG', 'its header has the wrong length');
  const size = { width: viewOf(body).getUint16(3), height: viewOf(body).getUint16(1) };
  checkDeclaredSize('JPEG', size, maxPixels);
  const kind = unsupportedKind(frame);
  if (kind) {
    const reason = `this is ${kind} JPEG file: save it as an ordinary JPEG or a PNG`;
    fail('image', reason, 'UNSUPPORTED_FORMAT');
  }
  if (![1, 3, 4].includes(channels)) damaged('JPEG', `it has ${channels} channels`);
  return { ...size, channels, isProgressive: marker === PROGRESSIVE_FRAME };
}

/** Whether the scans give all 64 coefficients of every channel, down to their last bit. */
function areComplete(scans: readonly Segment[], { channels, isProgressive }: Header): boolean {
  let finished = 0;
  for (const { body } of scans) {
    const [first, last, bits] = isProgressive ? body.subarray(-3) : [0, 63, 0];
    if ((bits & 15) === 0) finished += body[0] * (last - first + 1);
  }
  return finished >= 64 * channels;
}

/**
 * A segment for the decoder, without what would get a harmless warning: zeros in a scan's header,
 * which some phones leave, and an unknown version of JFIF.
 */
function partsOf({ marker, body, whole }: Segment, { isProgressive }: Header): Uint8Array[] {
  const replacing = (at: number, ...bytes: number[]): Uint8Array[] => [
    whole.subarray(0, 4 + at),
    Uint8Array.from(bytes),
    whole.subarray(4 + at + bytes.length),
  ];
  if (marker === SCAN && !isProgressive) return replacing(body.length - 3, 0, 63, 0);
  return marker === JFIF && body.length > 5 ? replacing(5, 1) : [whole];
}

interface TurboJpeg {
  tjInitDecompress(): number;
  tjDecompress2(
    handle: number,
    file: number,
    length: number,
    pixels: number,
    width: number,
    pitch: number,
    height: number,
    pixelFormat: number,
    flags: number,
  ): number;
}

const [RGBA, CMYK] = [7, 11];
const STOP_ON_WARNING = 8192;
/**
 * The address of the decoder's message, which is its error or else its first warning. This build
 * does not export the function that returns it. In a new instance, it reads "No error".
 */
const MESSAGE_AT = 12_176;
/** The warnings after which the decoder fills a part of the picture with grey. */
const LOST_PIXELS = /premature end|bad Huffman|instead of RST/i;

/** The pixels of a file, or the decoder's reason for giving none. */
function decompress(parts: Uint8Array[], header: Header, flags: number): ClampedBytes | string {
  const { width, height, channels } = header;
  const { functions, allocate, write, view } = instanceOf<TurboJpeg>('JPEG');
  const file = write([Uint8Array.of(0xff, START), ...parts, Uint8Array.of(0xff, END)]);
  const pixels = allocate(4 * width * height);
  const format = channels === 4 ? CMYK : RGBA;
  const status = attempt(() => {
    const handle = functions.tjInitDecompress();
    const { address, length } = file;
    return functions.tjDecompress2(
      handle,
      address,
      length,
      pixels,
      width,
      0,
      height,
      format,
      flags,
    );
  });
  const [message] = latin1(view(MESSAGE_AT), 0, 200).split('\0');
  const isWhole = status !== undefined && !LOST_PIXELS.test(message);
  return isWhole ? view(pixels, 4 * width * height) : message;
}

/** Converts in place, with no profile, as browsers do. The inks are stored inverted: 255 is none. */
function cmykToRgba(data: ClampedBytes): void {
  for (let at = 0; at < data.length; at += 4) {
    const brightness = data[at + 3] / 255;
    data[at] *= brightness;
    data[at + 1] *= brightness;
    data[at + 2] *= brightness;
    data[at + 3] = 255;
  }
}

/** What follows `label` in each segment of a kind that starts with it. */
const labelled = (segments: readonly Segment[], kind: number, label: string): Uint8Array[] =>
  segments
    .filter(({ marker, body }) => marker === kind && latin1(body, 0, label.length) === label)
    .map(({ body }) => body.subarray(label.length));

/** A profile is cut into pieces, each of which starts with its number and their count. */
const profileOf = (segments: readonly Segment[]): Uint8Array =>
  joinBytes(
    labelled(segments, PROFILE, 'ICC_PROFILE\0')
      .sort((a, b) => a[0] - b[0])
      .map((piece) => piece.subarray(2)),
  );

export function decodeJpeg(bytes: Uint8Array, maxPixels: number): Decoded {
  const { segments, hasEnd } = segmentsOf(bytes);
  const refuse = (cause: string): never =>
    hasEnd ? damaged('JPEG', cause) : cutOff('JPEG', bytes);
  const frames = segments.filter(({ marker }) => isFrame(marker));
  const scans = segments.filter(({ marker }) => marker === SCAN);
  if (frames.length !== 1) refuse(`it has ${frames.length} headers`);
  const header = headerOf(frames[0], maxPixels);
  const { width, height, channels, isProgressive } = header;
  limit(scans.length, 'image', MAX_SCANS, 'JPEG scans');
  // A progressive file may leave out the finest detail on purpose, but then it has an end marker.
  if (!areComplete(scans, header) && !(isProgressive && hasEnd)) refuse('it lacks pixels');
  // Each block of 8×8 pixels takes a bit at least.
  if (bytes.length * 8 * 64 < width * height) refuse('it is too short for its size');

  const parts = segments
    .filter(({ marker }) => isFrame(marker) || NEEDED.includes(marker))
    .flatMap((segment) => partsOf(segment, header));
  // Only the first warning is reported, so a harmless one could hide that a file is cut off.
  const data = decompress(parts, header, hasEnd ? 0 : STOP_ON_WARNING);
  if (typeof data === 'string') return refuse(`libjpeg says "${data}"`);
  if (channels === 4) cmykToRgba(data);
  return {
    width,
    height,
    data,
    exif: labelled(segments, EXIF, 'Exif\0').at(0)?.subarray(1),
    colorSpace: channels === 4 ? undefined : profileSpace(profileOf(segments), channels === 1),
  };
}
