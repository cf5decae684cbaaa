import { checked, limit, nonNegative, string } from '../check/expect';
import { MAX_TEXT } from '../check/limits';
import type { Box } from '../geometry/plane';
import { charactersOf } from './characters';
import type { Text } from './nodes';

export const FONT_FAMILY = "'DejaVu Sans Mono', monospace";

/** The width of every character of the shipped font, in ems. */
export const ADVANCE = 1233 / 2048;

const PRINTABLE_ASCII = /^[ -~]*$/;

export const isPrintableAscii = (line: string): boolean => PRINTABLE_ASCII.test(line);

/** Text as one printable line: breaks and tabs become spaces, other controls U+FFFD. */
export const oneLine = (raw: string): string =>
  isPrintableAscii(raw)
    ? raw
    : raw
        .replace(/\r\n|[\t\n\v\f\r\x85\u2028\u2029]/g, ' ')
        .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');

/** Checks a string of at most as many characters as a Text may have. */
export function limitedText(value: unknown, place: string): string {
  const raw = string(value, place);
  if (raw.length > MAX_TEXT) {
    // A character is at most two code units, so a far longer string needs no counting.
    limit(raw.length > 2 * MAX_TEXT ? raw.length : [...raw].length, place, MAX_TEXT, 'characters');
  }
  return raw;
}

export const textLine = (value: unknown, place: string): string =>
  oneLine(limitedText(value, place));

const COLUMN = /[\p{Mn}\p{Me}\p{DI}]*[^\p{Mn}\p{Me}\p{DI}][\p{Mn}\p{Me}\p{DI}]*/guy;

/** A line cut into its columns: each character with the marks and joiners that follow it. */
export const columnsOf = (line: string): string[] => line.match(COLUMN) ?? [];

/** What is in colour even if a font has it in outline: by its nature, a selector or a sequence. */
const COLOR_EMOJI =
  /\p{Emoji_Presentation}(?!\ufe0e)|(?![#*0-9])\p{Emoji}[\ufe0f\u200d]|[#*0-9]\ufe0f?\u20e3/u;

export const hasColorEmoji = (text: string): boolean => COLOR_EMOJI.test(text);

/** The other emoji that the shipped font has no outline for. */
const ONLY_IN_COLOR =
  /[\u2139\u23e9-\u23f3\u23f8-\u23fa\u24c2\u26a7\u2934\u2935\u{1f000}-\u{1faff}]|(?=[\u26bd-\u26fd])\p{Emoji}/u;

const EAST_ASIAN =
  /[\u1100-\u115f\u2e80-\u4dbf\u4e00-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3ffff}]/u;

/** Whether text has an East Asian character or an emoji. Fonts give each an em. */
const hasWide = (text: string): boolean =>
  EAST_ASIAN.test(text) || COLOR_EMOJI.test(text) || ONLY_IN_COLOR.test(text);

/** How far one character moves the pen in a Text, in ems. */
export const advanceOf = (character: string): number =>
  hasWide(character) ? 1 : columnsOf(character).length * ADVANCE;

export function lineWidth(line: string, size: number): number {
  if (isPrintableAscii(line)) return line.length * ADVANCE * size;
  if (!hasWide(line)) return columnsOf(line).length * ADVANCE * size;
  return charactersOf(line).reduce((sum, character) => sum + advanceOf(character), 0) * size;
}

/**
 * The width of a Text, in the units of `size`. A character of the shipped font is 0.602 em wide, and
 * an East Asian one or an emoji is 1 em. For text in your own font, `typeset` gives the width.
 *
 * @example
 * ```ts
 * measureText('Score: 7', 16); // 77.0625
 * ```
 */
export const measureText = (text: string, size: number): number =>
  checked('INVALID_SCENE', () =>
    lineWidth(textLine(text, 'measureText text'), nonNegative(size, 'measureText size')),
  );

/** Where a line of the given width starts. */
export const leftOf = ({ x, align }: Pick<Text, 'x' | 'align'>, width: number): number =>
  align === 'left' ? x : x - (align === 'center' ? width / 2 : width);

/** The box that a line is laid out in, from the font's ascent to its descent. */
export function lineBox(text: Text): Box {
  const w = lineWidth(text.text, text.size);
  return {
    x: leftOf(text, w),
    y: text.y - text.size * (1901 / 2048),
    w,
    h: text.size * (2384 / 2048),
  };
}

/** The most marks that any one character of a line carries. They may stack outwards. */
function stackedMarks(line: string): number {
  let most = 0;
  for (const [marks] of line.matchAll(/\p{M}+/gu)) most = Math.max(most, marks.length);
  return most;
}

/**
 * A box that holds all the ink of a line. Beyond ASCII it is generous, because a browser or the
 * `fonts` option may draw a character from a wider font.
 */
export function inkBox(text: Text): Box {
  const { y, size, text: line } = text;
  const plain = isPrintableAscii(line);
  const width = line.length * size * (plain ? ADVANCE : 2);
  const margin = size * (plain ? 0.05 : 0.75);
  const stack = plain ? 0 : (stackedMarks(line) * size) / 2;
  return {
    x: leftOf(text, width) - margin,
    y: y - size * 0.85 - margin - stack,
    w: width + 2 * margin,
    h: size * 1.1 + 2 * (margin + stack),
  };
}
