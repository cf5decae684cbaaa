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
  Object.defineProperty<Font>({ tag: 'Font', name: typeface.face.name }, TYPEFACE, {
    value: typeface,
  });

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
