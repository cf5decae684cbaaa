import { trueColor } from './color-codes';
import { cellsText, ERASE_SCREEN, moveTo } from './escape-codes';
import { blankScreen, type Screen } from './screen';

/**
 * The text that turns a terminal which shows `before` into one which shows `after`. Without
 * `before`, the terminal is erased first.
 */
export function changedCells(before: Screen | undefined, after: Screen, codes = trueColor): string {
  const { columns, rows, characters, ink, paper } = after;
  if (!before) return ERASE_SCREEN + changedCells(blankScreen(columns, rows), after, codes);
  const differs = (cell: number): boolean =>
    characters[cell] !== before.characters[cell] ||
    paper[cell] !== before.paper[cell] ||
    (ink[cell] !== before.ink[cell] && characters[cell] !== ' ');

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
