import { boolean, checked, limit, mismatch, object, show, string } from '../check/expect';
import { MAX_CELLS } from '../check/limits';
import { color } from '../color/normal';
import { pack, type Packed } from '../color/packed';
import type { Viewport } from '../geometry/plane';
import type { Drawable } from '../render/drawable';
import { oneLine } from '../scene/text-metrics';
import { cellSize, terminalOptions } from '../terminal/screen';
import { shownTexts, terminalCharacters, terminalWidth } from '../terminal/characters';
import { glyphFor } from '../terminal/glyphs';
import { placeInTerminal, sample } from '../terminal/sample';
import type { Interpreter } from './interpreter';

/** The options of {@link ascii}. */
export interface AsciiOptions {
  /** Scene units to one character: a square, or a width and a height. 20 by default, as `CELL`. */
  readonly cell?: number | Viewport | undefined;
  /** The character for each CSS colour. A colour that is not named gets one by its hue and lightness. */
  readonly glyphs?: Readonly<Record<string, string>> | undefined;
  /** Whether to list the scene's text under the picture. On by default. */
  readonly text?: boolean | undefined;
}

function chosenGlyph([css, value]: [string, unknown]): [Packed, string] {
  const place = `glyphs[${show(css)}]`;
  const glyph = string(value, place);
  if (glyph === '' || oneLine(glyph) !== glyph) mismatch(glyph, place, 'a printable character');
  return [pack(color(css, place)), glyph];
}

function picture(
  items: readonly Drawable[],
  viewport: Viewport,
  cell: Viewport,
  glyphs: Map<Packed, string>,
) {
  const { columns, rows, colors } = sample(items, viewport, cell);
  const lines = Array.from({ length: rows }, (_, row) =>
    Array.from(
      colors.subarray(row * columns, (row + 1) * columns),
      (packed) => glyphs.get(packed) ?? glyphFor(packed),
    ).join(''),
  );
  return { columns, lines };
}

/** The text that shows in the viewport, a line each, padded to the width of the picture. */
function captions(items: readonly Drawable[], viewport: Viewport, columns: number): string[] {
  const shown = shownTexts(items, viewport);
  checked('LIMIT_EXCEEDED', () => limit(shown.length * columns, 'text', MAX_CELLS, 'cells'));
  return shown.map((shape) => {
    const characters = terminalCharacters(shape.text);
    const padding = ' '.repeat(Math.max(0, columns - terminalWidth(characters)));
    return characters.map(({ text }) => text).join('') + padding;
  });
}

/**
 * An interpreter that writes plain characters: a grid with one for the colour at the centre of each
 * cell, and under it the scene's text, so that text never hides the board.
 *
 * @example
 * ```ts
 * console.log(ascii({ glyphs: { '#e53935': '*' } }).render(view(newGame(42))));
 * ```
 */
export function ascii(options: AsciiOptions = {}): Interpreter<string> {
  const { cell, glyphs, text } = checked('INVALID_OPTION', () => {
    const {
      cell = 20,
      glyphs = {},
      text = true,
    } = terminalOptions(options, ['cell', 'glyphs', 'text']);
    return {
      cell: cellSize(cell),
      glyphs: new Map(Object.entries(object(glyphs, 'glyphs')).map(chosenGlyph)),
      text: boolean(text, 'text'),
    };
  });
  return {
    render: (scene, given) => {
      const { items, viewport } = placeInTerminal(scene, given);
      const { columns, lines } = picture(items, viewport, cell, glyphs);
      return lines.concat(text ? captions(items, viewport, columns) : []).join('\n');
    },
  };
}
