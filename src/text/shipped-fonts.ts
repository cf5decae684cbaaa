// The font that comes with the library, DejaVu Sans Mono. It is unpacked when it is asked for.
import { inflater, packedFont, packedGlyphs } from '../lazy/fonts';
import ranges from './coverage.json';
import type { FontEngine } from './engine';
import { openTypeface } from './open';
import type { Typeface } from './typeface';

/** The bytes of gzip in base 64. */
function unpacked(base64: string): Uint8Array {
  const { gunzipSync, strToU8 } = inflater();
  return gunzipSync(strToU8(atob(base64), true));
}

export const unpackedJson = (base64: string): unknown =>
  JSON.parse(new TextDecoder().decode(unpacked(base64)));

let commonOutlines: Map<string, string> | undefined;

/** The outline of a common character beyond ASCII, which needs no font engine; undefined for any other. */
export function commonOutlineOf(character: string): string | undefined {
  commonOutlines ??= new Map(unpackedJson(packedGlyphs()) as [string, string][]);
  return commonOutlines.get(character);
}

let typeface: Typeface | undefined;

export const shippedTypeface = (engine: FontEngine): Typeface =>
  (typeface ??= openTypeface(engine, unpacked(packedFont()), 'the shipped font'));

export const isShipped = (font: Typeface): boolean => font === typeface;

let covered: RegExp | undefined;

/**
 * Whether it has a glyph for every code point of `text`. scripts/pack-font.ts writes the list,
 * as ranges in hexadecimal, so that the font need not be read.
 */
export function inShippedFont(text: string): boolean {
  covered ??= new RegExp(`^[${ranges.replace(/ ?(\w+)/g, '\\u{$1}')}]*$`, 'u');
  return covered.test(text);
}

/** Text without its joiners, selectors and other invisible characters, which need no glyph. */
export const visible = (text: string): string => text.replace(/\p{DI}/gu, '');

/** Whether it can draw all of `text`. A letter is built from its base and marks if it must be. */
export const shippedFontDraws = (text: string): boolean =>
  inShippedFont(visible(text)) || inShippedFont(visible(text).normalize('NFD'));
