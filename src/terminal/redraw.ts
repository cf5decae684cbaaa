import { cellsText } from './escape-codes';
import { blankScreen, type Screen } from './screen';

const CLEAR = '\x1b[2J';
const moveTo = (column: number, row: number): string => `\x1b[${row + 1};${column + 1}H`;

/** What turns a terminal that shows `before`, or anything if that is not known, into `after`. */
export function changedCells(before: Screen | undefined, after: Screen): string {
  const { columns, rows, characters, ink, paper } = after;
  if (!before) return CLEAR + changedCells(blankScreen(columns, rows), after);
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
      text += moveTo(from - first, row) + cellsText(after, from, cell);
    }
  }
  return text;
}
