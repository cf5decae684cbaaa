import { bytesOf, checked, fail, integer, limit, oneOf, show } from '../check/expect';
import { MAX_FILE_BYTES, MAX_PIXELS } from '../check/limits';
import { optionsOf } from '../check/options';
import { orientationOf } from './decode/exif';
import { formatOf } from './decode/formats';
import { decodeJpeg } from './decode/jpeg';
import { decodePng } from './decode/png';
import { imageOf, SAMPLINGS, unchanging, type Image } from './image';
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

/** The pixels of a PNG or JPEG file, upright. */
export function decodeFile(file: Uint8Array, maxPixels: number): Image {
  limit(file.length, 'image', MAX_FILE_BYTES, 'bytes');
  const stored = (formatOf(file) === 'PNG' ? decodePng : decodeJpeg)(file, maxPixels);
  const orientation = stored.exif && orientationOf(stored.exif);
  const whole = { x: 0, y: 0, w: stored.width, h: stored.height };
  return orientation ? oriented(stored, whole, orientation) : stored;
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
 * Decodes a PNG or JPEG file, and sets it upright if its EXIF orientation asks for that. The result
 * must not be changed. Load an image once and keep it, because its scaled copies are cached.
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
  return unchanging(imageOf(width, height, data, sampling));
}
