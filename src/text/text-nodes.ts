// A Text node as Glyphs. In the shipped font and emoji each character has its column, as `measureText`
// says, and common characters and emoji need no font engine.
import { checked, limit } from '../check/expect';
import { charactersOf } from '../scene/characters';
import type { Glyphs, Text } from '../scene/nodes';
import { ADVANCE, advanceOf, hasColorEmoji, isPrintableAscii } from '../scene/text-metrics';
import { leftOf, lineWidth } from '../scene/text-metrics';
import asciiOutlines from './ascii.json';
import { GlyphsBuilder } from './draw';
import { EMOJI, hasEmoji, isKnownEmoji } from './emoji';
import { BOX, isEmoji, substituteFor } from './fallback';
import { missingIn, plainLine } from './line';
import { plainGlyph, type GlyphSource } from './outline';
import { commonOutlineOf, inShippedFont, shippedFontDraws, visible } from './shipped-fonts';
import type { Typeface } from './typeface';

/** The fonts that a picture's Texts may be set in. */
export interface Fonts {
  /** They serve for what the shipped font lacks. */
  readonly own: readonly Typeface[];
  /** Loads the font engine, if nothing has yet. */
  readonly shipped: () => Typeface;
}

/** Characters in all the Texts of one scene that are typeset. */
const MAX_CHARACTERS = 200_000;

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

const ASCII_LAYERS = /* @__PURE__ */ asciiOutlines.map((outline) => (outline ? [{ outline }] : []));

/** The characters of the shipped font that need no font engine. A glyph's id is its character's code. */
const COMMON: GlyphSource = {
  shape: (text) => Array.from(text, (it) => plainGlyph(it.charCodeAt(0), ADVANCE)),
  layersOf: (id) =>
    ASCII_LAYERS[id - 32] ?? [{ outline: commonOutlineOf(String.fromCharCode(id)) as string }],
};

/** Refuses a scene whose Texts, of `count` characters in all, would take too long to typeset. */
export const checkCharacters = (count: number): void =>
  checked('LIMIT_EXCEEDED', () => limit(count, 'scene', MAX_CHARACTERS, 'characters to typeset'));

const isDrawn = (it: string): boolean => it.trim() === '' || shippedFontDraws(it) || hasEmoji(it);

/** What is drawn for a character; undefined for a box. */
const shownFor = (character: string): string | undefined =>
  isDrawn(character) ? character : substituteFor(character, isDrawn);

/** Whether a line cannot be set column by column. */
function needsShaping(line: string, { own }: Fonts): boolean {
  if (RIGHT_TO_LEFT.test(line)) return true;
  return own.length > 0 && (hasColorEmoji(line) || !inShippedFont(visible(line).normalize('NFC')));
}

function sourceOf(shown: string, fonts: Fonts): GlyphSource {
  if (isEmoji(shown)) return EMOJI;
  const text = visible(shown);
  return isPrintableAscii(text) || commonOutlineOf(text) ? COMMON : fonts.shipped();
}

/** Draws a character that is `width` ems wide. A substitute is shrunk if it is wider. */
function addCharacter(
  builder: GlyphsBuilder,
  character: string,
  left: number,
  width: number,
  fonts: Fonts,
): void {
  const shown = shownFor(character);
  if (shown === undefined) return builder.addGlyph(BOX, left, 0);
  if (visible(shown).trim() === '') return;
  const font = sourceOf(shown, fonts);
  const glyphs = font.shape(font === EMOJI ? shown : visible(shown));
  const natural = glyphs.reduce((sum, it) => sum + it.advance, 0);
  const scale = natural > width * 1.001 && width > 0 ? width / natural : 1;
  let pen = left;
  for (const { id, x, y, advance } of glyphs) {
    builder.addGlyph(font.layersOf(id), pen + x * scale, y * scale, scale);
    pen += advance * scale;
  }
}

/**
 * A normalised Text in `fonts`. It runs left to right as a whole, as it does in SVG and on a canvas.
 * `scale` is how much the scene has been enlarged.
 */
export function glyphsIn(text: Text, fonts: readonly Typeface[], scale: number): Glyphs {
  const sized = fonts.map((font) => font.atSize(text.size / scale));
  const line = plainLine(text.text, sized, 'ltr');
  return new GlyphsBuilder(text).addLine(line).build(leftOf(text, line.width * text.size), text.y);
}

/** A normalised Text as the pixel outputs draw it. `scale` is the pixels in a unit of the scene. */
export function glyphsOf(text: Text, fonts: Fonts, scale: number): Glyphs {
  const line = text.text;
  const builder = new GlyphsBuilder(text);
  if (isPrintableAscii(line)) {
    for (let i = 0; i < line.length; i++)
      builder.addGlyph(COMMON.layersOf(line.charCodeAt(i)), i * ADVANCE, 0);
  } else if (needsShaping(line, fonts)) {
    return glyphsIn(text, [fonts.shipped(), ...fonts.own], scale);
  } else {
    let left = 0;
    for (const character of charactersOf(line)) {
      const width = advanceOf(character);
      if (isPrintableAscii(character))
        builder.addGlyph(COMMON.layersOf(character.charCodeAt(0)), left, 0);
      else addCharacter(builder, character, left, width, fonts);
      left += width;
    }
  }
  return builder.build(leftOf(text, lineWidth(line, text.size)), text.y);
}

function isMissing(character: string): boolean {
  const shown = shownFor(character);
  return shown === undefined || (isEmoji(shown) && !isKnownEmoji(shown));
}

/** The characters of a Text's line that no font has. */
export function boxesIn(line: string, fonts: Fonts): string[] {
  if (isPrintableAscii(line)) return [];
  return needsShaping(line, fonts)
    ? missingIn([plainLine(line, [fonts.shipped(), ...fonts.own], 'ltr')])
    : charactersOf(line).filter(isMissing);
}
