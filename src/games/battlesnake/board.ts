// The board and what lies on it, apart from the snakes.
import type { Point, Viewport } from '../../geometry/plane';
import { circle, polygon, rect, text } from '../../scene/builders/shapes';
import type { Scene } from '../../scene/nodes';
import { CELL, onBoard } from '../shared/grid';
import type { Frame, YAxis } from './frame';
import type { Palette } from './colors';

/** The space around a board that has coordinates, in scene units. A whole cell keeps the grid aligned. */
export const MARGIN = CELL;

const LEAF = [
  [0, -4],
  [0.25, -6],
  [1.5, -7.5],
  [3.25, -8.125],
  [5, -8],
  [4.5, -6.25],
  [3.25, -4.875],
  [1.625, -4.125],
] as const;

export const centre = ({ x, y }: Point): Point => ({ x: (x + 0.5) * CELL, y: (y + 0.5) * CELL });

const upTo = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

/** Each cell of the board that has any of the points, with how many. */
function stacks(points: readonly Point[], { width, height }: Viewport): [Point, number][] {
  const cells = new Map<number, [Point, number]>();
  for (const point of points) {
    if (!onBoard(point, width, height)) continue;
    const index = point.y * width + point.x;
    cells.set(index, [point, (cells.get(index)?.[1] ?? 0) + 1]);
  }
  return [...cells.values()];
}

/** The empty board and its hazards. The grid lines come last, and hide the seams between hazards. */
export function background(frame: Frame, { board, grid, hazards }: Palette): Scene {
  const [w, h] = [frame.width * CELL, frame.height * CELL];
  return [
    rect(0, 0, w, h, board),
    ...stacks(frame.hazards, frame).map(([{ x, y }, count]) =>
      rect(x * CELL, y * CELL, CELL, CELL, hazards[Math.min(count, hazards.length) - 1]),
    ),
    ...upTo(frame.width - 1).map((i) => rect((i + 1) * CELL - 0.5, 0, 1, h, grid)),
    ...upTo(frame.height - 1).map((i) => rect(0, (i + 1) * CELL - 0.5, w, 1, grid)),
  ];
}

export const food = (frame: Frame): Scene =>
  stacks(frame.food, frame).flatMap(([cell]) => {
    const { x, y } = centre(cell);
    const leaf = LEAF.map(([dx, dy]) => ({ x: x + dx, y: y + dy }));
    return [circle(x, y + 1, 5.5, '#f4504c'), polygon(leaf, '#5cb85f')];
  });

/** Column numbers below the board and row numbers to its left, as the file counts them. */
export function coordinates({ width, height }: Frame, palette: Palette, yAxis: YAxis): Scene {
  const size = Math.max(width, height) > 100 ? 6 : 8;
  const label = (x: number, y: number, value: number) =>
    text(x, y + 3, String(value), palette.faintText, size, 'center');
  return [
    ...upTo(width).map((x) => label((x + 0.5) * CELL, height * CELL + MARGIN / 2, x)),
    ...upTo(height).map((y) =>
      label(-MARGIN / 2, (y + 0.5) * CELL, yAxis === 'up' ? height - 1 - y : y),
    ),
  ];
}
