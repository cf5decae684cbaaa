// A left-to-right Text in the shipped font and emoji. It needs no shaping, and so no font engine.
import type { Box } from '../../geometry/plane';
import { text } from '../../scene/builders/shapes';
import { charactersOf } from '../../scene/characters';
import type { Polygon, Text } from '../../scene/nodes';
import { advanceOf, leftOf, lineWidth } from '../../scene/text-metrics';
import type { Pen } from '../../text/draw';
import { EMOJI, hasEmoji } from '../../text/emoji';
import { isEmoji, substituteFor } from '../../text/fallback';
import { shippedFontDraws } from '../../text/shipped-fonts';

/** A character that the font lacks, and so draws as a box. */
const BOX = '\u{1f532}';

const isDrawn = (it: string): boolean => it.trim() === '' || shippedFontDraws(it) || hasEmoji(it);

/** What is drawn for a character; undefined for a box. */
export const shownFor = (character: string): string | undefined =>
  isDrawn(character) ? character : substituteFor(character, isDrawn);

/**
 * A line as the Polygons of its emoji, and Texts for the rest, each where `measureText` puts it.
 * What stands in for a character is shrunk if it is wider.
 */
export function piecesOf(line: Text, clip: Box, pen: Pen): (Text | Polygon)[] {
  const { y, color, size } = line;
  const pieces: (Text | Polygon)[] = [];
  let x = leftOf(line, lineWidth(line.text, size));
  let run = '';

  function add(shown: string, width: number, asEmoji = false): void {
    const left = x;
    x += width;
    if (shown.trim() === '' || x + size <= clip.x || left - size >= clip.x + clip.w) return;
    const word = asEmoji ? { ...EMOJI.shape(shown, false), font: EMOJI, level: 0, shift: 0 } : null;
    const ems = word?.width ?? (shown === BOX ? 0 : lineWidth(shown, 1));
    const fitted = ems * size > width * 1.001 ? width / ems : size;
    if (word) pieces.push(...pen.draw({ words: [word] }, left, y, fitted, color));
    else pieces.push(text(left, y, shown, color, fitted));
  }

  for (const character of charactersOf(line.text)) {
    if (shippedFontDraws(character) && !isEmoji(character)) {
      run += character;
      continue;
    }
    add(run, lineWidth(run, size));
    run = '';
    const shown = shownFor(character);
    add(shown ?? BOX, advanceOf(character) * size, shown !== undefined && isEmoji(shown));
  }
  add(run, lineWidth(run, size));
  return pieces;
}
