// What the readers of all formats share.
import { fail, limit } from '../../check/expect';
import { MAX_SIDE } from '../../check/limits';
import type { ClampedBytes } from '../../codecs/bytes';
import type { ColorSpace } from './color-space';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A file's pixels as they are stored. */
export interface Decoded extends Size {
  /** Straight RGBA. It may be a view of a decoder's memory, which the caller is free to change. */
  readonly data: ClampedBytes;
  /** The file's EXIF block, which may say that they are stored rotated. */
  readonly exif?: Uint8Array | undefined;
  /** What their values mean, if the file says so. */
  readonly colorSpace?: ColorSpace | undefined;
}

/** The part of an animation's canvas that a frame covers. */
export interface Frame extends Size {
  readonly left: number;
  readonly top: number;
}

export type Format = 'PNG' | 'JPEG' | 'WebP' | 'GIF';

export const viewOf = (bytes: Uint8Array | Uint8ClampedArray): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** A few bytes as text, one character for each. */
export const latin1 = (bytes: Uint8Array | Uint8ClampedArray, from: number, to: number): string =>
  String.fromCharCode(...bytes.subarray(from, to));

/** The 256 packed colours of a palette. An index past its end is black, as in browsers. */
export const paletteColors = (rgb: Uint8Array, alphas?: Uint8Array): Int32Array =>
  new Int32Array(256).map(
    (_, i) =>
      rgb[3 * i] | (rgb[3 * i + 1] << 8) | (rgb[3 * i + 2] << 16) | ((alphas?.[i] ?? 255) << 24),
  );

export const cutOff = (format: Format, { length }: Uint8Array): never =>
  fail('image', `the ${format} file is cut off after ${length} bytes: download or copy it again`);

export const damaged = (format: Format, cause: string): never =>
  fail('image', `the ${format} file is damaged (${cause}): get a new copy, or save it again`);

/** Checks the size that a file declares, before any memory is set aside for it. */
export function checkDeclaredSize(
  format: Format,
  { width, height }: Size,
  maxPixels: number,
): void {
  if (width === 0 || height === 0) damaged(format, `its size is ${width}×${height}`);
  const place = `image (a ${format} of ${width}×${height})`;
  limit(Math.max(width, height), place, MAX_SIDE, 'px');
  limit(width * height, place, maxPixels, 'pixels');
}

export function checkFrame(format: Format, frame: Frame, canvas: Size): void {
  const { left, top, width, height } = frame;
  if (width === 0 || height === 0 || left + width > canvas.width || top + height > canvas.height)
    damaged(format, 'its first frame does not lie within the picture');
}

/** The pixels of a transparent canvas with those of a checked frame on it. */
export function onCanvas(pixels: ClampedBytes, frame: Frame, canvas: Size): ClampedBytes {
  if (frame.width === canvas.width && frame.height === canvas.height) return pixels;
  const data = new Uint8ClampedArray(4 * canvas.width * canvas.height);
  for (let y = 0; y < frame.height; y++) {
    const row = pixels.subarray(4 * y * frame.width, 4 * (y + 1) * frame.width);
    data.set(row, 4 * ((frame.top + y) * canvas.width + frame.left));
  }
  return data;
}
