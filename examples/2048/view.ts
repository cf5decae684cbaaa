// A board of 2048 as a Scene. `keyed` is all that it does about motion.
import { keyed, label, rect, roundRect } from 'sceneprint';
import type { Box, Path, Point, Scene } from 'sceneprint';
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

const boxOf = ({ x, y }: Point): Box => ({
  x: GAP + x * (TILE + GAP),
  y: GAP + y * (TILE + GAP),
  w: TILE,
  h: TILE,
});

const square = ({ x, y, w, h }: Box, color: string): Path => roundRect(x, y, w, h, 10, color);

const colorOf = ({ value }: Tile): string => COLORS[Math.min(Math.log2(value), COLORS.length) - 1];

const tile = (it: Tile, color: string, ink: string): Scene =>
  keyed(it.id, [square(boxOf(it), color), label(boxOf(it), `${it.value}`, ink, 30)]);

export const view = ({ tiles, merged }: State): Scene => [
  rect(0, 0, BOARD, BOARD, DARK),
  ...CELLS.map((cell) => square(boxOf(cell), '#1e293b')),
  // A tile that has merged is drawn once more, unseen, so that it slides into its twin as it fades.
  ...merged.flatMap((it) => tile(it, 'transparent', 'transparent')),
  ...tiles.flatMap((it) => tile(it, colorOf(it), DARK)),
];
