import { bytesOf, checked, fail, integer, limit, oneOf, show } from '../check/expect';
import { MAX_FILE_BYTES, MAX_PIXELS } from '../check/limits';
import { optionsOf } from '../check/options';
import { convertToSrgb } from './decode/color-space';
import { orientationOf } from './decode/exif';
import { formatOf } from './decode/formats';
import { decodeGif } from './decode/gif';
import { decodeJpeg } from './decode/jpeg';
import { decodePng } from './decode/png';
import { decodeWebp } from './decode/webp';
import { sealed } from './content';
import { imageOf, SAMPLINGS, type Image } from './image';
import { oriented } from './orient';

/** The options of {@link loadImage}. */
export interface LoadImageOptions {
  /** How the image is scaled when it is drawn: `'smooth'` by default, or `'sharp'` for pixel art. */
  readonly sampling?: 'smooth' | 'sharp' | undefined;
  /**
   * Refuses a file whose width × height is larger, before decoding it. A small file can hold a
   * huge picture, so set this where strangers supply the files.
   */
  readonly maxPixels?: number | undefined;
}

const DECODERS = { PNG: decodePng, JPEG: decodeJpeg, WebP: decodeWebp, GIF: decodeGif };

/** The pixels of an image file, upright and in sRGB. */
export function decodeFile(file: Uint8Array, maxPixels: number): Image {
  limit(file.length, 'image', MAX_FILE_BYTES, 'bytes');
  const { width, height, data, exif, colorSpace } = DECODERS[formatOf(file)](file, maxPixels);
  if (colorSpace) convertToSrgb(data, colorSpace);
  const orientation = exif && orientationOf(exif);
  if (orientation) {
    return oriented({ width, height, data }, { x: 0, y: 0, w: width, h: height }, orientation);
  }
  // A view would keep all of the decoder's memory alive.
  return { width, height, data: data.length < data.buffer.byteLength ? data.slice() : data };
}

function fileOf(value: unknown): Uint8Array {
  const advice =
    'read a file with readFileSync(path), or a response with await response.arrayBuffer()';
  return (
    bytesOf(value) ??
    fail('bytes', `expected a Uint8Array or an ArrayBuffer, got ${show(value)}: ${advice}`)
  );
}

/**
 * Decodes a PNG, JPEG, WebP or GIF file to upright pixels in sRGB. Of an animation, it gives the
 * first frame. Load an image once and keep it, because its scaled copies are cached.
 *
 * @throws A {@link SceneprintError} that says what the bytes are instead, or what is wrong with them.
 * @example
 * ```ts
 * const avatar = loadImage(await response.arrayBuffer());
 * const scene = [pixels(0, 0, 48, 48, avatar)];
 * ```
 */
export function loadImage(bytes: Uint8Array | ArrayBuffer, options: LoadImageOptions = {}): Image {
  const { file, sampling, allowed } = checked('INVALID_OPTION', () => {
    const { sampling = 'smooth', maxPixels = MAX_PIXELS } = optionsOf(options, [
      'sampling',
      'maxPixels',
    ]);
    return {
      file: fileOf(bytes),
      sampling: oneOf(sampling, 'sampling', SAMPLINGS),
      allowed: Math.min(integer(maxPixels, 'maxPixels', 1), MAX_PIXELS),
    };
  });
  const { width, height, data } = checked('INVALID_FILE', () => decodeFile(file, allowed));
  return sealed(imageOf(width, height, data, sampling));
}
