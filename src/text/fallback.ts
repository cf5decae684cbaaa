// Where a character comes from. The order is: the user's fonts, the shipped font, the shipped emoji,
// and then another spelling of it in any of those. What is left is drawn as a box.
import { advanceOf, hasColorEmoji } from '../scene/text-metrics';
import { EMOJI, hasEmoji } from './emoji';
import { plainGlyph, type GlyphSource } from './outline';
import { isShipped, shippedFontDraws, shippedTypeface } from './shipped-fonts';
import type { Coverage, Typeface } from './typeface';

/** Strokes through a letter. They only decorate it, and are not worth a change of font. */
const OVERLAYS = /[\u0334-\u0338]/g;

/** The sign for a missing character, as the shipped font has it. Many web fonts leave theirs blank. */
export const BOX = [{ outline: 'm104 362v-1806h1024v1806zm115-114h795v-1577h-795z' }];

/** The widths of spaces, for when no font has them. */
const SPACES: Partial<Record<string, number>> = {
  '\u2000': 1 / 2,
  '\u2001': 1,
  '\u2002': 1 / 2,
  '\u2003': 1,
  '\u2009': 1 / 5,
  '\u200a': 1 / 16,
  '\u202f': 1 / 8,
  '\u3000': 1,
};

/** Sets one character that no font has. Its glyph 0 is a space, and 1 is a box. */
export const MISSING: GlyphSource = {
  shape: (character) => [
    character.trim() === ''
      ? plainGlyph(0, SPACES[character] ?? 1 / 4)
      : plainGlyph(1, advanceOf(character) || advanceOf('x')),
  ],
  layersOf: (id) => (id === 0 ? [] : BOX),
};

export const isWhole = (coverage: Coverage): boolean =>
  coverage === 'plain' || coverage === 'color';

const firstWith = (character: string, fonts: readonly Typeface[]): Typeface | undefined =>
  fonts.find((font) => isWhole(font.coverageOf(character))) ??
  fonts.find((font) => font.coverageOf(character) === 'assembled');

/** Whether a character comes from the shipped emoji, when none of the user's fonts has it. */
export const isEmoji = (character: string): boolean =>
  (hasColorEmoji(character) || !shippedFontDraws(character)) && hasEmoji(character);

/** Where an emoji that is meant to be in colour comes from. */
function colorSource(emoji: string, fonts: readonly Typeface[]): GlyphSource | undefined {
  const colored = fonts.find((font) => font.coverageOf(emoji) === 'color');
  // A text font's outline will do for one code point, but not for a selector or a sequence.
  const plain = [...emoji].length === 1 ? fonts.filter((font) => !isShipped(font)) : [];
  return firstWith(emoji, plain) ?? colored ?? (hasEmoji(emoji) ? EMOJI : undefined);
}

/** What draws a character; undefined for a box, and for a space that `fonts` lack. */
export function sourceFor(character: string, fonts: readonly Typeface[]): GlyphSource | undefined {
  const isAscii = character.length === 1 && character < '\x7f';
  const colored = !isAscii && hasColorEmoji(character) && colorSource(character, fonts);
  if (colored) return colored;
  if (character.includes('\ufe0e')) {
    const plain = fonts.find((font) => font.coverageOf(character) === 'plain');
    if (plain) return plain;
    if (shippedFontDraws(character)) return shippedTypeface(fonts[0].engine);
  }
  const own = firstWith(character, fonts);
  if (own || character.trim() === '') return own;
  if (shippedFontDraws(character)) return shippedTypeface(fonts[0].engine);
  return hasEmoji(character) ? EMOJI : undefined;
}

/** A letter with only those of its marks that can be drawn on it. */
function withDrawableMarks(character: string, draws: (text: string) => boolean): string {
  const [letter] = character;
  const marks = character.slice(letter.length);
  const keep = (mark: string): string => (draws(letter + mark) ? mark : '');
  const kept = letter + marks.replace(/\p{M}/gu, keep);
  return draws(kept) ? kept : letter + marks.replace(/\p{M}/gu, '');
}

/**
 * What to show for a character that cannot be drawn: itself without the marks that are missing, or
 * its compatibility form, as `B` for `𝐁`. Undefined if those cannot be drawn either.
 */
export function substituteFor(
  character: string,
  draws: (text: string) => boolean,
): string | undefined {
  if (character.trim() === '') return undefined;
  const forms = [character.normalize('NFC'), character.normalize('NFKC')];
  return forms.find(draws) ?? forms.map((form) => withDrawableMarks(form, draws)).find(draws);
}

/** How a character is spelled for `sourceFor`, so that it comes from `fonts` if it can. */
export function spellingIn(character: string, fonts: readonly Typeface[]): string {
  if ((character.length === 1 && character < '\x7f') || firstWith(character, fonts))
    return character;
  const composed = /^[\u2010\u2011]$/.test(character) ? '-' : character.normalize('NFC');
  const own = [composed, composed.replace(OVERLAYS, '')].find((it) => it && firstWith(it, fonts));
  const draws = (text: string): boolean => sourceFor(text, fonts) !== undefined;
  return own ?? substituteFor(character, draws) ?? character;
}
