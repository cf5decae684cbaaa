import { eastAsianWidth } from 'get-east-asian-width';
import { columnsOf } from '../scene/text';
import { pattern } from '../scene/pattern';

/** A character with its marks, and the cells that a terminal gives it. */
export interface TerminalCharacter {
  readonly text: string;
  readonly width: 1 | 2;
}

/**
 * A normalised line as a terminal shows it. Joiners, selectors, skin tones and direction marks are
 * dropped, because terminals disagree on their width and may reorder a row for them.
 */
export const terminalCharacters = (line: string): TerminalCharacter[] =>
  columnsOf(
    line
      .replace(pattern('[\\p{DI}\\p{Cf}\\p{Emoji_Modifier}\\u20e3]', 'g'), '')
      .replace(pattern('^\\p{M}+'), ''),
  ).map((text) => ({ text, width: eastAsianWidth(text.codePointAt(0) as number) }));

export const terminalWidth = (characters: readonly TerminalCharacter[]): number =>
  characters.reduce((sum, { width }) => sum + width, 0);
