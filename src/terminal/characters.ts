import { eastAsianWidth } from 'get-east-asian-width';
import { pack } from '../color/packed';
import { overlaps } from '../geometry/boxes';
import type { Viewport } from '../geometry/plane';
import type { Scene, Text } from '../scene/nodes';
import { columnsOf, lineBox } from '../scene/text-metrics';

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
    line.replace(/[\p{DI}\p{Cf}\p{Emoji_Modifier}\u20e3]/gu, '').replace(/^\p{M}+/u, ''),
  ).map((text) => ({ text, width: eastAsianWidth(text.codePointAt(0) as number) }));

export const terminalWidth = (characters: readonly TerminalCharacter[]): number =>
  characters.reduce((sum, { width }) => sum + width, 0);

/** The Texts of a normalised scene that reach into the viewport and are not wholly transparent. */
export function shownTexts(scene: Scene, { width, height }: Viewport): Text[] {
  const window = { x: 0, y: 0, w: width, h: height };
  return scene.filter(
    (it): it is Text =>
      it.tag === 'Text' && pack(it.color) >>> 24 > 0 && overlaps(lineBox(it), window),
  );
}
