import { onBoard } from '../shared/grid';
import { cellsOf, shifted, type Piece } from './pieces';

/** Rows from the top, a character a cell: a piece's letter, or `EMPTY`. */
export type Well = readonly string[];

export const COLUMNS = 10;
export const ROWS = 20;
export const EMPTY = '.';

export const emptyRows = (count: number): Well => Array<string>(count).fill(EMPTY.repeat(COLUMNS));

export const isComplete = (row: string): boolean => !row.includes(EMPTY);

export const fits = (well: Well, piece: Piece): boolean =>
  cellsOf(piece).every((cell) => onBoard(cell, COLUMNS, ROWS) && well[cell.y][cell.x] === EMPTY);

/** A piece moved straight down as far as it goes. */
export function landed(well: Well, piece: Piece): Piece {
  const cells = cellsOf(piece);
  let fall = 0;
  while (cells.every(({ x, y }) => well[y + fall + 1]?.[x] === EMPTY)) fall++;
  return shifted(piece, 0, fall);
}

/** The well with a piece written into it. */
export function withPiece(well: Well, piece: Piece | null): Well {
  if (!piece) return well;
  const rows = [...well];
  for (const { x, y } of cellsOf(piece)) {
    rows[y] = rows[y].slice(0, x) + piece.kind + rows[y].slice(x + 1);
  }
  return rows;
}
