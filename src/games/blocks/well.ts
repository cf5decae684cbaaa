// The pieces of Blocks, and the well that they fall into.
import type { Point } from '../../geometry/plane';
import { onBoard } from '../shared/grid';

/** The seven pieces, by the letters that they look like. */
export type PieceKind = 'I' | 'J' | 'L' | 'O' | 'S' | 'T' | 'Z';

/** A falling piece. `x`, `y` is the top left of the square that it rotates in. */
export interface Piece {
  readonly kind: PieceKind;
  readonly x: number;
  readonly y: number;
  /** Quarter turns clockwise, from 0 to 3. */
  readonly turns: number;
}

export const KINDS: readonly PieceKind[] = ['I', 'J', 'L', 'O', 'S', 'T', 'Z'];

const SQUARES: Readonly<Record<PieceKind, readonly string[]>> = {
  I: ['....', '####', '....', '....'],
  J: ['#..', '###', '...'],
  L: ['..#', '###', '...'],
  O: ['##', '##'],
  S: ['.##', '##.', '...'],
  T: ['.#.', '###', '...'],
  Z: ['##.', '.##', '...'],
};

/** The four cells of the well that a piece covers. */
export function cellsOf({ kind, x, y, turns }: Piece): Point[] {
  const square = SQUARES[kind];
  const cells: Point[] = [];
  for (let row = 0; row < square.length; row++) {
    for (let column = 0; column < square.length; column++) {
      if (square[row][column] !== '#') continue;
      let [across, down] = [column, row];
      for (let i = 0; i < turns; i++) [across, down] = [square.length - 1 - down, across];
      cells.push({ x: x + across, y: y + down });
    }
  }
  return cells;
}

/** A piece as it appears: lying flat in the middle of the top rows. */
export const spawned = (kind: PieceKind): Piece => ({
  kind,
  x: kind === 'O' ? 4 : 3,
  y: kind === 'I' ? -1 : 0,
  turns: 0,
});

export const shifted = (piece: Piece, dx: number, dy: number): Piece => ({
  ...piece,
  x: piece.x + dx,
  y: piece.y + dy,
});

type Kicks = readonly (readonly (readonly [dx: number, dy: number])[])[];

// The wall kicks of the Super Rotation System, with y down: a row for the clockwise rotation from
// each of the four positions. The reverse rotation uses the same row, negated.
// prettier-ignore
const KICKS: Kicks = [
  [[-1, 0], [-1, -1], [0, 2], [-1, 2]],
  [[1, 0], [1, 1], [0, -2], [1, -2]],
  [[1, 0], [1, -1], [0, 2], [1, 2]],
  [[-1, 0], [-1, 1], [0, -2], [-1, -2]],
];
// prettier-ignore
const LONG_KICKS: Kicks = [
  [[-2, 0], [1, 0], [-2, 1], [1, -2]],
  [[-1, 0], [2, 0], [-1, -2], [2, 1]],
  [[2, 0], [-1, 0], [2, -1], [-1, 2]],
  [[1, 0], [-2, 0], [1, 2], [-2, -1]],
];

/** Where a piece may end up after a quarter turn, clockwise for 1, in the order to try. */
export function rotations(piece: Piece, sign: 1 | -1): Piece[] {
  const turns = (piece.turns + 4 + sign) % 4;
  const top = Math.min(...cellsOf({ ...piece, turns }).map(({ y }) => y));
  // A piece that would rotate through the top of the well moves down instead.
  const rotated = shifted({ ...piece, turns }, 0, Math.max(0, -top));
  const kicks = (piece.kind === 'I' ? LONG_KICKS : KICKS)[sign === 1 ? piece.turns : turns];
  return [rotated, ...kicks.map(([dx, dy]) => shifted(rotated, dx * sign, dy * sign))];
}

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
