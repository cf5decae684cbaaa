import type { Point } from '../../geometry/plane';
import type { Direction } from '../game';
import { DIRECTIONS, neighbour } from '../shared/grid';

/** A maze as rows of equal length, a character a cell. */
export type Rows = readonly string[];

export const WALL = '#';
export const DOT = '.';
export const POWER_DOT = 'o';
export const EMPTY = ' ';
export const PLAYER = 'P';
export const MONSTER = 'M';

/** The cells that hold a character, in reading order. */
export function cellsOf(rows: Rows, character: string): Point[] {
  const cells: Point[] = [];
  rows.forEach((row, y) => {
    for (let x = row.indexOf(character); x >= 0; x = row.indexOf(character, x + 1)) {
      cells.push({ x, y });
    }
  });
  return cells;
}

export const hasDots = (rows: Rows): boolean =>
  rows.some((row) => row.includes(DOT) || row.includes(POWER_DOT));

/** The next cell in a direction. A step off one edge comes in at the other. */
export function ahead(rows: Rows, cell: Point, direction: Direction): Point {
  const { x, y } = neighbour(cell, direction);
  return { x: (x + rows[0].length) % rows[0].length, y: (y + rows.length) % rows.length };
}

export function isOpen(rows: Rows, cell: Point, direction: Direction): boolean {
  const { x, y } = ahead(rows, cell, direction);
  return rows[y][x] !== WALL;
}

export const exits = (rows: Rows, cell: Point): Direction[] =>
  DIRECTIONS.filter((direction) => isOpen(rows, cell, direction));
