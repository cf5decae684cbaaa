// A maze as a Scene: its walls, its dots, the player and the monsters.
import { arc, TURN } from '../../geometry/curves';
import type { Box, Point, Viewport } from '../../geometry/plane';
import { circle, polygon, rect, text } from '../../scene/builders/shapes';
import type { Scene } from '../../scene/nodes';
import type { Direction } from '../game';
import { STEP } from '../shared/grid';
import { banner } from '../shared/overlay';
import { cellsOf, DOT, POWER_DOT, WALL, type Rows } from './cells';
import type { MazeState, Monster, MonsterKind } from './rules';

type Run = readonly [first: number, last: number];

/** The stretches of columns in which both rows are wall. */
function runsOf(upper: string, lower: string): Run[] {
  const runs: Run[] = [];
  const isWall = (x: number): boolean => upper[x] === WALL && lower[x] === WALL;
  for (let x = 0; x < upper.length; x++) {
    if (!isWall(x)) continue;
    const first = x;
    while (isWall(x + 1)) x++;
    runs.push([first, x]);
  }
  return runs;
}

/**
 * The walls as few boxes, measured in cells from centre to centre, so a straight wall has no
 * thickness. Once the view thickens them, boxes overlap wherever walls join, and no seam can show.
 */
function wallsOf(rows: Rows): Box[] {
  const boxes: Box[] = [];
  /** The boxes that reach down to the current row: the last column and the top, by first column. */
  let open = new Map<number, readonly [last: number, top: number]>();
  rows.forEach((row, y) => {
    const next = new Map<number, readonly [number, number]>();
    for (const [first, last] of runsOf(row, rows[y + 1] ?? '')) {
      const above = open.get(first);
      next.set(first, above?.[0] === last ? above : [last, y]);
    }
    for (const [first, box] of open) {
      const [last, top] = box;
      if (next.get(first) !== box) boxes.push({ x: first, y: top, w: last - first, h: y - top });
    }
    for (const [first, last] of runsOf(row, row)) {
      const covered = open.get(first)?.[0] === last || next.get(first)?.[0] === last;
      if (!covered) boxes.push({ x: first, y, w: last - first, h: 0 });
    }
    open = next;
  });
  return boxes;
}

// The player and the monsters, each drawn around a centre in scene units.

const PLAYER_COLOR = '#7cf29c';
const [WHITE, DARK] = ['#ffffff', '#0d0b1e'];
const SCARED = '#aab2c8';
const SKINS: Readonly<Record<MonsterKind, string>> = {
  Chaser: '#ff5566',
  Ambusher: '#ff8ad8',
  Lurker: '#ffd83d',
  Wanderer: '#35cfe0',
};

/** In radians. */
const FACING: Readonly<Record<Direction, number>> = {
  Right: 0,
  Down: Math.PI / 2,
  Left: Math.PI,
  Up: -Math.PI / 2,
};

function player({ x, y }: Point, { player: { direction }, mouthOpen, caught }: MazeState): Scene {
  const [jaw, depth] = caught ? [1.5, 4] : mouthOpen ? [0.74, 4] : [0.2, -1];
  const step = STEP[direction];
  const color = caught ? WHITE : PLAYER_COLOR;
  const rim = arc({ x, y }, 16, FACING[direction] + jaw, FACING[direction] + TURN - jaw, 0.03);
  const throat = { x: x - depth * step.x, y: y - depth * step.y };
  // The eye is behind the mouth, and above it or to its left.
  const eye = step.x ? { x: x - 3 * step.x, y: y - 9 } : { x: x - 9, y: y - 3 * step.y };
  return [polygon([throat, ...rim], color), rect(eye.x - 2, eye.y - 2, 4, 4, DARK)];
}

/** The right half of an imp with horns and feet, from between the horns downwards. */
// prettier-ignore
const HALF_OUTLINE = [[6, -11], [15, -18], [15, 8], [12, 11], [12, 16], [4, 16], [4, 11]];

const outline = ({ x, y }: Point): Point[] => [
  ...HALF_OUTLINE.map(([dx, dy]) => ({ x: x + dx, y: y + dy })),
  ...HALF_OUTLINE.map(([dx, dy]) => ({ x: x - dx, y: y + dy })).reverse(),
];

function eye(x: number, y: number, { sleep, scared, direction }: Monster): Scene {
  if (sleep > 0) return [rect(x - 4, y, 8, 2, DARK)];
  if (scared) return [rect(x - 2, y - 2, 4, 4, DARK)];
  const look = STEP[direction];
  return [
    rect(x - 4, y - 4, 8, 8, WHITE),
    rect(x - 2 + 2 * look.x, y - 2 + 2 * look.y, 4, 4, DARK),
  ];
}

/** Scared monsters flash their own colour for this many Ticks before they are dangerous again. */
const WARNING = 10;

function monster(centre: Point, it: Monster, power: number): Scene {
  const flashing = power <= WARNING && power % 2 === 0;
  const skin = it.scared && !flashing ? SCARED : SKINS[it.kind];
  return [
    polygon(outline(centre), skin),
    ...eye(centre.x - 5.5, centre.y - 3, it),
    ...eye(centre.x + 5.5, centre.y - 3, it),
    ...(it.scared ? [rect(centre.x - 3, centre.y + 3, 6, 5, DARK)] : []),
  ];
}

// In scene units. A cell is three terminal pixels wide, and a wall or a dot covers the middle one.
const [PITCH, WALL_THICKNESS, DOT_SIDE, POWER_RADIUS] = [30, 10, 6, 10.5];
const HEADER = 30;
/** Room for the header and the banner. A smaller maze is centred. */
const SMALLEST = { width: 450, height: 120 };

const COLORS = { floor: '#0d0b1e', wall: '#5b46c9', dot: '#f2d9a6', text: '#ffffff' };

function header({ score, level, lives, wait, caught }: MazeState, { width }: Viewport): Scene {
  const middle = wait > 0 && !caught ? 'Ready!' : `Level: ${level}`;
  return [
    text(10, 27, `Score: ${score}`, COLORS.text, 20),
    text(width / 2, 27, middle, COLORS.text, 20, 'center'),
    text(width - 10, 27, `Lives: ${lives}`, PLAYER_COLOR, 20, 'right'),
  ];
}

export function view(state: MazeState): Scene {
  const { rows } = state;
  const [across, down] = [rows[0].length * PITCH, HEADER + rows.length * PITCH];
  const size = { width: Math.max(across, SMALLEST.width), height: Math.max(down, SMALLEST.height) };
  // In steps of a terminal pixel.
  const left = Math.floor((size.width - across) / 20) * 10;
  const centre = ({ x, y }: Point): Point => ({
    x: left + (x + 0.5) * PITCH,
    y: HEADER + (y + 0.5) * PITCH,
  });
  const block = (cell: Point, w: number, h: number, side: number, color: string) => {
    const { x, y } = centre(cell);
    return rect(x - side / 2, y - side / 2, w * PITCH + side, h * PITCH + side, color);
  };

  return [
    rect(0, 0, size.width, size.height, COLORS.floor),
    ...wallsOf(rows).map((wall) => block(wall, wall.w, wall.h, WALL_THICKNESS, COLORS.wall)),
    ...cellsOf(rows, DOT).map((cell) => block(cell, 0, 0, DOT_SIDE, COLORS.dot)),
    ...cellsOf(rows, POWER_DOT)
      .map(centre)
      .map(({ x, y }) => circle(x, y, POWER_RADIUS, COLORS.dot)),
    ...state.monsters.flatMap((it) => monster(centre(it), it, state.power)),
    ...player(centre(state.player), state),
    ...header(state, size),
    ...banner(state.status, size),
  ];
}
