// With no fonts of the user's own, a character that the shipped font lacks is drawn as one box. Left
// alone, resvg would draw a box for each code point, and over whatever comes next.
import ranges from './coverage.json';
import { pattern } from '../../check/pattern';
import type { Box } from '../../geometry/plane';
import { text } from '../../scene/build/shapes';
import { charactersOf } from '../../scene/characters';
import type { Text } from '../../scene/shapes';
import { advanceOf, leftOf, lineWidth } from '../../scene/text-metrics';

// What the shipped font has. scripts/font-coverage.ts writes the list, as ranges in hexadecimal.

let covered: RegExp | undefined;

/** Whether the shipped font has a glyph for every code point of `text`. */
export function inShippedFont(text: string): boolean {
  covered ??= new RegExp(`^[${ranges.replace(/ ?(\w+)/g, '\\u{$1}')}]*$`, 'u');
  return covered.test(text);
}

/** Text without its joiners, selectors and other invisible characters, which need no glyph. */
export const visible = (text: string): string => text.replace(pattern('\\p{DI}', 'g'), '');

/** Two characters that the font lacks, and so draws as boxes. The second runs right to left. */
const BOX = '\u{1f532}';
const RIGHT_TO_LEFT_BOX = '\u05d0';

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Whether resvg can draw all of `line`. It builds a letter from its base and marks if it must. */
export const needsNoBox = (line: string): boolean =>
  inShippedFont(visible(line)) || inShippedFont(visible(line).normalize('NFD'));

/** The font lacks the wide space of Chinese and Japanese, which is still a space. */
const isSpace = (character: string): boolean => character === '\u3000';

/** resvg reorders a line that has right-to-left text, so such a line must reach it whole. */
function inOnePiece(line: Text): Text {
  const boxFor = (it: string): string => (RIGHT_TO_LEFT.test(it) ? RIGHT_TO_LEFT_BOX : BOX);
  const shown = charactersOf(line.text).map((it) =>
    needsNoBox(it) || isSpace(it) ? it : boxFor(it),
  );
  return { ...line, text: shown.join('') };
}

/** A line as its boxes and the runs between them, each where `measureText` puts it. */
export function withBoxes(line: Text, clip: Box): Text[] {
  if (RIGHT_TO_LEFT.test(line.text)) return [inOnePiece(line)];
  const { y, color, size } = line;
  const pieces: Text[] = [];
  let pen = leftOf(line, lineWidth(line.text, size));
  let run = '';
  const add = (piece: string, width: number): void => {
    const shows = pen + width + size > clip.x && pen - size < clip.x + clip.w;
    if (piece !== '' && shows) pieces.push(text(pen, y, piece, color, size));
    pen += width;
  };
  const endRun = (): void => {
    add(run, lineWidth(run, size));
    run = '';
  };
  for (const character of charactersOf(line.text)) {
    if (needsNoBox(character)) {
      run += character;
      continue;
    }
    endRun();
    add(isSpace(character) ? '' : BOX, advanceOf(character) * size);
  }
  endRun();
  return pieces;
}
