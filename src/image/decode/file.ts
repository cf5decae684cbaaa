// What the readers of all formats share.
import { fail, limit } from '../../check/expect';
import { MAX_SIDE } from '../../check/limits';
import type { ClampedBytes } from '../../codecs/bytes';

/** A file's pixels as they are stored. */
export interface Decoded {
  readonly width: number;
  readonly height: number;
  readonly data: ClampedBytes;
  /** The file's EXIF block, which may say that they are stored turned. */
  readonly exif: Uint8Array | undefined;
}

export type Format = 'PNG' | 'JPEG';

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** A few bytes as text, one character for each. */
export const latin1 = (bytes: Uint8Array, from: number, to: number): string =>
  String.fromCharCode(...bytes.subarray(from, to));

export const cutOff = (format: Format, { length }: Uint8Array): never =>
  fail('image', `the ${format} file is cut off after ${length} bytes: download or copy it again`);

export const damaged = (format: Format, cause: string): never =>
  fail('image', `the ${format} file is damaged (${cause}): get a new copy, or save it again`);

/** Checks the size that a file declares, before any memory is set aside for it. */
export function checkDeclaredSize(
  format: Format,
  width: number,
  height: number,
  most: number,
): void {
  if (width === 0 || height === 0) damaged(format, `its size is ${width}×${height}`);
  const place = `image (a ${format} of ${width}×${height})`;
  limit(Math.max(width, height), place, MAX_SIDE, 'px');
  limit(width * height, place, most, 'pixels');
}
