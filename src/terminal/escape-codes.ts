// The escape codes that we send (ECMA-48 and xterm), and the cells of a Screen as text with them.
import { channels, type Packed } from '../color/packed';
import { trueColor, type ColorCodes } from './color-codes';
import { BLACK, blankScreen, DEFAULT, WHITE, type Screen } from './screen';

/** Switches to the alternate screen, hides the cursor, and stops wrapping at the last column. */
export const ENTER_FULL_SCREEN = '\x1b[?1049h\x1b[?25l\x1b[?7l';
export const LEAVE_FULL_SCREEN = '\x1b[?7h\x1b[?25h\x1b[?1049l';
const ERASE_SCREEN = '\x1b[2J';
export const ERASE_LINE = '\r\x1b[K';

const moveTo = (column: number, row: number): string => `\x1b[${row + 1};${column + 1}H`;

/** With few colours, a character may get the colour of its background. It is then made black or white. */
function legibleForeground(foreground: Packed, background: Packed, codes: ColorCodes): Packed {
  if (
    foreground === DEFAULT ||
    background === DEFAULT ||
    codes(foreground, false) !== codes(background, false)
  )
    return foreground;
  const [r, g, b] = channels(background);
  return r + g + b < 384 ? WHITE : BLACK;
}

/** The cells numbered `from` up to `to`. It starts and ends in the terminal's own colours. */
function cellsText(
  { characters, foreground, background }: Screen,
  from: number,
  to: number,
  codes: ColorCodes,
): string {
  const select = (color: Packed, isBackground: boolean): string => {
    const reset = isBackground ? 49 : 39;
    return `\x1b[${color === DEFAULT ? reset : codes(color, isBackground)}m`;
  };
  let [front, back] = [DEFAULT, DEFAULT];
  const parts: string[] = [];
  for (let cell = from; cell < to; cell++) {
    const character = characters[cell];
    if (background[cell] !== back) parts.push(select(background[cell], true));
    back = background[cell];
    if (character !== ' ') {
      const color =
        character === '▀' ? foreground[cell] : legibleForeground(foreground[cell], back, codes);
      if (color !== front) parts.push(select(color, false));
      front = color;
    }
    parts.push(character);
  }
  return parts.join('') + (front === DEFAULT && back === DEFAULT ? '' : '\x1b[0m');
}

/** A whole screen, with a line break between rows and none at the end. */
export const screenText = (screen: Screen, codes = trueColor): string =>
  Array.from({ length: screen.rows }, (_, row) =>
    cellsText(screen, row * screen.columns, (row + 1) * screen.columns, codes),
  ).join('\n');

/**
 * The text that turns a terminal which shows `before` into one which shows `after`. Without
 * `before`, the terminal is erased first.
 */
export function changedCells(before: Screen | undefined, after: Screen, codes = trueColor): string {
  const { columns, rows, characters, foreground, background } = after;
  if (!before) return ERASE_SCREEN + changedCells(blankScreen(columns, rows), after, codes);
  const differs = (cell: number): boolean =>
    characters[cell] !== before.characters[cell] ||
    background[cell] !== before.background[cell] ||
    (foreground[cell] !== before.foreground[cell] && characters[cell] !== ' ');

  let text = '';
  for (let row = 0; row < rows; row++) {
    const [first, end] = [row * columns, (row + 1) * columns];
    for (let cell = first; cell < end; cell++) {
      if (!differs(cell)) continue;
      const from = cell;
      while (cell < end && (differs(cell) || characters[cell] === '')) cell++;
      text += moveTo(from - first, row) + cellsText(after, from, cell, codes);
    }
  }
  return text;
}
