import type { Point } from '../../geometry/plane';
import { rect, text } from '../../scene/builders/shapes';
import type { Rect, Scene } from '../../scene/nodes';
import { CELL } from '../shared/grid';
import { banner } from '../shared/overlay';
import type { BlocksState } from './rules';
import {
  spawned,
  cellsOf,
  COLUMNS,
  EMPTY,
  emptyRows,
  landed,
  ROWS,
  withPiece,
  type PieceKind,
  type Well,
} from './well';

const SIZE = { width: 400, height: 400 };
const WELL = { x: 100, y: 0 };
const [LEFT_PANEL, RIGHT_PANEL] = [50, 350];

const COLORS = { panel: '#1b2038', well: '#0b0d18', label: '#8f9bc9', value: '#ffffff' };

type Shades = readonly [rim: string, face: string];

const LANDING: Shades = ['#6873a8', '#333a60'];
const SHADES: Readonly<Record<string, Shades>> = {
  I: ['#d1495b', '#ff6b7d'],
  J: ['#cf9a1d', '#ffc93c'],
  L: ['#1d9fb8', '#3ed0ea'],
  O: ['#8a5cd6', '#b388ff'],
  S: ['#d06a26', '#ff9248'],
  T: ['#2fa866', '#55dd90'],
  Z: ['#3c6bd4', '#6494ff'],
};

const RIM = 2;

/** The blocks of a well. Neighbours in a row that are of one kind share the Rect of their rims. */
function blocksOf(well: Well, origin: Point, shades?: Shades): Rect[] {
  const shapes: Rect[] = [];
  well.forEach((row, y) => {
    for (let x = 0; x < COLUMNS; x++) {
      if (row[x] === EMPTY) continue;
      const [rim, face] = shades ?? SHADES[row[x]];
      const [left, top] = [origin.x + x * CELL, origin.y + y * CELL];
      if (row[x - 1] !== row[x]) {
        let end = x + 1;
        while (row[end] === row[x]) end++;
        shapes.push(rect(left, top, (end - x) * CELL, CELL, rim));
      }
      shapes.push(rect(left + RIM, top + RIM, CELL - 2 * RIM, CELL - 2 * RIM, face));
    }
  });
  return shapes;
}

const landingPlace = ({ well, piece }: BlocksState): Scene =>
  piece ? blocksOf(withPiece(emptyRows(ROWS), landed(well, piece)), WELL, LANDING) : [];

function preview(kind: PieceKind): Scene {
  const piece = { ...spawned(kind), x: 0 };
  const width = CELL * (1 + Math.max(...cellsOf(piece).map(({ x }) => x)));
  const origin = { x: RIGHT_PANEL - width / 2, y: kind === 'I' ? 60 : 50 };
  return blocksOf(withPiece(emptyRows(2), piece), origin);
}

const label = (x: number, y: number, name: string): Scene => [
  text(x, y, name, COLORS.label, 16, 'center'),
];

/** A long number is set smaller, to stay on its panel. */
function counter(x: number, y: number, name: string, value: number): Scene {
  const size = Math.min(24, Math.floor(150 / `${value}`.length));
  return [...label(x, y, name), text(x, y + 28, `${value}`, COLORS.value, size, 'center')];
}

export const view = (state: BlocksState): Scene => [
  rect(0, 0, SIZE.width, SIZE.height, COLORS.panel),
  rect(WELL.x, WELL.y, COLUMNS * CELL, ROWS * CELL, COLORS.well),
  ...landingPlace(state),
  ...blocksOf(withPiece(state.well, state.piece), WELL),
  ...counter(LEFT_PANEL, 40, 'SCORE', state.score),
  ...counter(LEFT_PANEL, 120, 'LEVEL', state.level),
  ...counter(RIGHT_PANEL, 120, 'LINES', state.lines),
  ...label(RIGHT_PANEL, 40, 'NEXT'),
  ...preview(state.next),
  ...banner(state.status, SIZE),
];
