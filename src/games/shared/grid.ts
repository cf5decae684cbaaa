import type { Point } from '../../geometry/plane';
import type { Direction } from '../game';

/** The side of a board cell, in scene units. */
export const CELL = 20;

export const DIRECTIONS: readonly Direction[] = ['Up', 'Down', 'Left', 'Right'];

export const OPPOSITE: Readonly<Record<Direction, Direction>> = {
  Up: 'Down',
  Down: 'Up',
  Left: 'Right',
  Right: 'Left',
};

export const STEP: Readonly<Record<Direction, Point>> = {
  Up: { x: 0, y: -1 },
  Down: { x: 0, y: 1 },
  Left: { x: -1, y: 0 },
  Right: { x: 1, y: 0 },
};

export const neighbour = ({ x, y }: Point, direction: Direction): Point => ({
  x: x + STEP[direction].x,
  y: y + STEP[direction].y,
});

export const sameCell = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;

export const onBoard = ({ x, y }: Point, width: number, height: number): boolean =>
  x >= 0 && y >= 0 && x < width && y < height;
