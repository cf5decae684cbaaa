import { eastAsianWidth } from 'get-east-asian-width';
import { fadedColor, multiplied, pack, unpack } from '../color/packed';
import { overlaps } from '../geometry/boxes';
import { windingAt } from '../geometry/overlay';
import type { Viewport } from '../geometry/plane';
import { drawnBounds, type Drawable, type PlacedGlyphs } from '../render/drawable';
import { clipText, polygonOf, uprightTexts } from '../render/flatten';
import { text as textShape } from '../scene/builders/shapes';
import { EM, type Text } from '../scene/nodes';
import { columnsOf, lineBox, lineWidth } from '../scene/text-metrics';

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

/** How far the middle of a capital lies above the baseline, in ems. */
export const CAP_MIDDLE = 0.365;

/** A run of glyphs as a Text in the same place, and no wider. */
function asText(run: PlacedGlyphs): Text {
  const { x, y, w, h } = drawnBounds(run);
  const size = Math.min(run.scale * EM, Math.max(w, h) / (lineWidth(run.text, 1) || 1));
  const middle = run.linear ? y + h / 2 : run.y - CAP_MIDDLE * run.scale * EM;
  return textShape(x + w / 2, middle + CAP_MIDDLE * size, run.text, run.color, size, 'center');
}

/** The lines of text among items. An outline or a shadow only repeats another. */
function textsIn(item: Drawable): Text[] {
  if (item.tag === 'Text') return item.stroke ? [] : uprightTexts(item);
  if (item.tag === 'Glyphs') return item.stroke || item.text === '' ? [] : [asText(item)];
  if (item.tag !== 'Layer' || item.blur?.color) return [];
  const { children, clip, opacity, tint = '#ffffff' } = item;
  let texts = children.flatMap(textsIn);
  if (clip && texts.length > 0) {
    const { points } = polygonOf(clip);
    texts = texts.flatMap((text) => clipText(text, (point) => windingAt(points, point) !== 0));
  }
  const changed = (color: string): string =>
    fadedColor(unpack(multiplied(pack(color), pack(tint))), opacity);
  return texts.map((text) => ({ ...text, color: changed(text.color) }));
}

/** The lines of text that reach into the viewport and are not wholly transparent. */
export function shownTexts(items: readonly Drawable[], { width, height }: Viewport): Text[] {
  const window = { x: 0, y: 0, w: width, h: height };
  return items
    .flatMap(textsIn)
    .filter((it) => pack(it.color) >>> 24 > 0 && overlaps(lineBox(it), window));
}
