// Writes text on a Screen. Each character takes a cell, whatever its size, and covers other shapes.
import { channels, over, pack, type Packed } from '../color/packed';
import { clamp, type Viewport } from '../geometry/plane';
import type { Drawable } from '../render/drawable';
import type { Text } from '../scene/nodes';
import { leftOf, lineBox } from '../scene/text-metrics';
import { CAP_MIDDLE, shownTexts, terminalCharacters, terminalWidth } from './characters';
import type { TerminalCharacter } from './characters';
import { BLACK, DEFAULT, WHITE, type Screen } from './screen';

/** Colours that differ by less than this in every channel are hard to tell apart. */
const MIN_CONTRAST = 48;

/** `color` as it shows on `background`, moved towards white or black if it would be lost there. */
function readable(color: Packed, background: Packed): Packed {
  const foreground = over(background || BLACK, color, color >>> 24);
  if (background === DEFAULT) return foreground;
  const [front, back] = [channels(foreground), channels(background)];
  if (front.some((level, i) => Math.abs(level - back[i]) >= MIN_CONTRAST)) return foreground;
  return over(foreground, back[0] + back[1] + back[2] < 384 ? WHITE : BLACK, 128);
}

/** Writes a line from the given column. What falls off the screen is left out. */
export function writeLine(
  { columns, characters, foreground, background }: Screen,
  line: readonly TerminalCharacter[],
  start: number,
  row: number,
  color: Packed,
): void {
  let column = start;
  for (const { text, width } of line) {
    const cell = row * columns + column;
    if (column >= 0 && column + width <= columns) {
      // Half of a wide character cannot stay.
      if (characters[cell] === '') characters[cell - 1] = ' ';
      if (characters[cell + width] === '') characters[cell + width] = ' ';
      characters.fill('', cell, cell + width);
      characters[cell] = text;
      background.fill(background[cell], cell, cell + width);
      foreground.fill(color && readable(color, background[cell]), cell, cell + width);
    }
    column += width;
  }
}

/**
 * The column at which a line of `width` cells starts. Small text is wider here than in the scene,
 * so a line is moved back from an edge that it does not cross there.
 */
function startOf(text: Text, width: number, across: number, columns: number, right: number) {
  const { x, w } = lineBox(text);
  const start = Math.round(leftOf({ ...text, x: text.x / across }, width));
  return clamp(start, x >= 0 ? 0 : -Infinity, x + w <= right ? columns - width : Infinity);
}

/** Writes the text among items on their screen, in colour or in the terminal's own. */
export function writeText(
  screen: Screen,
  items: readonly Drawable[],
  viewport: Viewport,
  cell: Viewport,
  colored: boolean,
): void {
  const { columns, rows } = screen;
  /** The Text that each cell shows. */
  const owners = new Map<number, Text>();

  for (const text of shownTexts(items, viewport)) {
    const line = terminalCharacters(text.text);
    const width = terminalWidth(line);
    const start = startOf(text, width, cell.width, columns, viewport.width);
    const [from, to] = [clamp(start, 0, columns), clamp(start + width, 0, columns)];
    const cellsOn = (row: number): number[] =>
      Array.from({ length: to - from }, (_, i) => row * columns + from + i);
    const ownerOn = (row: number) => owners.get(cellsOn(row).find((at) => owners.has(at)) ?? -1);

    let row = clamp(Math.floor((text.y - CAP_MIDDLE * text.size) / cell.height), 0, rows - 1);
    // Lines that are apart in the scene may fall on one row. The later one moves to the next row if that is free.
    const gap = text.y - (ownerOn(row) ?? text).y;
    const beside = clamp(row + Math.sign(gap), 0, rows - 1);
    if (Math.abs(gap) > text.size / 2 && !ownerOn(beside)) row = beside;

    for (const at of cellsOn(row)) owners.set(at, text);
    writeLine(screen, line, start, row, colored ? pack(text.color) : DEFAULT);
  }
}
