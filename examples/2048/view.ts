// A board of 2048 as a Scene. `keyed` is all that it does about motion.
import { keyed, rect, roundRect, text, type Point, type Scene, type Shape } from 'sceneprint';
import { CELLS, SIDE, type State, type Tile } from './game';

const [TILE, GAP] = [80, 10];
const BOARD = SIDE * (TILE + GAP) + GAP;
const DARK = '#0f172a';
/** For 2, 4, 8 and so on. The last serves all that are larger. */
const COLORS = [
  '#e0f2fe',
  '#bae6fd',
  '#5eead4',
  '#a3e635',
  '#fde047',
  '#fdba74',
  '#fb7185',
  '#e879f9',
];

const cornerOf = (place: number): number => GAP + place * (TILE + GAP);

const square = ({ x, y }: Point, color: string): Shape =>
  roundRect(cornerOf(x), cornerOf(y), TILE, TILE, 10, color);

const colorOf = ({ value }: Tile): string => COLORS[Math.min(Math.log2(value), COLORS.length) - 1];

function tile({ id, value, x, y }: Tile, color: string, ink: string): Scene {
  const [middle, baseline] = [cornerOf(x) + TILE / 2, cornerOf(y) + TILE / 2 + 11];
  return keyed(id, [
    square({ x, y }, color),
    text(middle, baseline, `${value}`, ink, 30, 'center'),
  ]);
}

export const view = ({ tiles, merged }: State): Scene => [
  rect(0, 0, BOARD, BOARD, DARK),
  ...CELLS.map((cell) => square(cell, '#1e293b')),
  // A tile that has merged is drawn once more, unseen, so that it slides into its twin as it fades.
  ...merged.flatMap((it) => tile(it, 'transparent', 'transparent')),
  ...tiles.flatMap((it) => tile(it, colorOf(it), DARK)),
];
