import type { BlocksState } from './state';
import { COLUMNS, EMPTY, emptyRows, isComplete, landed, withPiece, type Well } from './well';

/** One step for a display that draws square by square. (0, 0) is the top left of the well. */
export type Change =
  | { readonly tag: 'On'; readonly x: number; readonly y: number }
  | { readonly tag: 'Off'; readonly x: number; readonly y: number }
  | { readonly tag: 'Delay' };

/** Squares go off before others come on, so that a moving piece never shows twice. */
function switches(from: Well, to: Well): Change[] {
  const [off, on]: Change[][] = [[], []];
  to.forEach((row, y) => {
    for (let x = 0; x < COLUMNS; x++) {
      const [was, is] = [from[y][x] !== EMPTY, row[x] !== EMPTY];
      if (was && !is) off.push({ tag: 'Off', x, y });
      if (is && !was) on.push({ tag: 'On', x, y });
    }
  });
  return [...off, ...on];
}

/**
 * What turns the lit squares of one state into those of another, the falling piece counted as on.
 * When an update completes rows, the piece lands, each of those rows goes off and is followed by a
 * `Delay`, and then the rest falls.
 *
 * @example
 * ```ts
 * const before = blocks.newGame(42);
 * for (const change of changes(before, blocks.update(before, { tag: 'Drop' }))) console.log(change);
 * ```
 */
export function changes(before: BlocksState, after: BlocksState): readonly Change[] {
  const from = withPiece(before.well, before.piece);
  const to = withPiece(after.well, after.piece);
  if (after.lines <= before.lines || !before.piece) return switches(from, to);

  const locked = withPiece(before.well, landed(before.well, before.piece));
  const cleared = locked.map((row) => (isComplete(row) ? emptyRows(1)[0] : row));
  const removals = switches(locked, cleared).flatMap((off, i): Change[] =>
    i % COLUMNS === COLUMNS - 1 ? [off, { tag: 'Delay' }] : [off],
  );
  return [...switches(from, locked), ...removals, ...switches(cleared, to)];
}
