import { fail, isObject, list, mismatch } from '../check/expect';
import type { Typeface } from './typeface';

/** A font that `loadFont` has read. Load it once and keep it: it remembers the work done with it. */
export interface Font {
  readonly tag: 'Font';
  /** The face's full name, such as `Inter Bold`. */
  readonly name: string;
}

/** The key is registered, so that the ESM and CommonJS builds can use each other's fonts. */
const TYPEFACE = Symbol.for('sceneprint.typeface');

export const fontOf = (typeface: Typeface): Font =>
  Object.defineProperty<Font>({ tag: 'Font', name: typeface.name }, TYPEFACE, { value: typeface });

/** What is behind a Font; undefined for any other value. */
export const typefaceIn = (value: unknown): Typeface | undefined =>
  isObject(value) ? (Reflect.get(value, TYPEFACE) as Typeface | undefined) : undefined;

/** Checks a Font, or several in order of preference. */
export function typefaces(value: unknown, place: string): Typeface[] {
  const one = (font: unknown, at = ''): Typeface =>
    typefaceIn(font) ?? mismatch(font, at, 'a Font from loadFont');
  if (!Array.isArray(value)) return [one(value, place)];
  return value.length > 0 ? list(value, place, one) : fail(place, 'expected at least one Font');
}

/** A Uint8Array or an ArrayBuffer as bytes; undefined for any other value. */
export function bytesIn(value: unknown): Uint8Array | undefined {
  // instanceof fails for a buffer of another realm, as under Jest.
  const isBuffer = Object.prototype.toString.call(value) === '[object ArrayBuffer]';
  if (!isBuffer && !ArrayBuffer.isView(value)) return undefined;
  // A buffer that was handed to a worker is empty, and can no longer be viewed.
  if ((value as ArrayBuffer).byteLength === 0) return new Uint8Array();
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value as ArrayBuffer);
}
