// The rules for an Image from outside.
import {
  fail,
  integer,
  isObject,
  limit,
  mismatch,
  object,
  show,
  type Fields,
} from '../check/expect';
import { MAX_PIXELS, MAX_SIDE } from '../check/limits';
import { imageOf, SAMPLINGS, type Image, type Sampling } from './image';

/** An image whose bytes are a typed array, as they are once it has been checked. */
export type ByteImage = Image & { readonly data: Uint8Array | Uint8ClampedArray };

function bytes(value: unknown, length: number): Uint8Array | Uint8ClampedArray {
  if (value instanceof Uint8ClampedArray && value.length === length) return value;
  if (typeof value !== 'object' || value === null) mismatch(value, 'data', 'an array of bytes');
  // JSON writes a Buffer as { type, data }, and any other typed array as { "0": …, "1": … }.
  const source = (isObject(value) && value.type === 'Buffer' ? value.data : value) as
    ArrayLike<unknown> | undefined;
  const count = source?.length ?? Object.keys(source ?? {}).length;
  if (ArrayBuffer.isView(source) && count === 0 && length > 0) {
    fail('data', `expected ${length} bytes, got none: was its buffer transferred to a worker?`);
  }
  if (!source || count !== length) {
    fail('data', `expected ${length} bytes, four for each pixel, got ${show(count)}`);
  }
  if (source instanceof Uint8Array || source instanceof Uint8ClampedArray) return source;
  const copy = new Uint8ClampedArray(length);
  for (let i = 0; i < length; i++) {
    const byte = source[i];
    if (typeof byte === 'number' && byte >= 0 && byte <= 255) copy[i] = byte;
    else mismatch(byte, `data[${i}]`, 'a number from 0 to 255');
  }
  return copy;
}

/**
 * A value that is no kind of sampling counts as none. It cannot be refused: a scene that was stored
 * before images had this field may use the name for something else, and must still open.
 */
function samplingOf(value: unknown): Sampling | undefined {
  if (value === undefined || value === 'smooth' || value === 'sharp') return value;
  const name = typeof value === 'string' && value.toLowerCase();
  return SAMPLINGS.find((sampling) => sampling === name);
}

/** Refuses a size that is over the limits. */
function checkSize(width: number, height: number): void {
  limit(width, 'width', MAX_SIDE, 'px');
  limit(height, 'height', MAX_SIDE, 'px');
  limit(width * height, '', MAX_PIXELS, 'pixels');
}

/** The unchecked fields of an image. A file's bytes or its path are easily given in its place. */
export function imageFields(value: unknown, place = 'image'): Fields {
  const fields = object(value, place);
  if (fields.data !== undefined || fields.width !== undefined) return fields;
  return fail(place, "expected { width, height, data }: decode a file's bytes with loadImage");
}

/** Checks an image. Bytes that are a typed array already are shared, and others are copied. */
export function readImage(fields: Fields): ByteImage {
  const width = integer(fields.width, 'width', 0);
  const height = integer(fields.height, 'height', 0);
  checkSize(width, height);
  const data = bytes(fields.data, width * height * 4);
  return imageOf(width, height, data, samplingOf(fields.sampling));
}
