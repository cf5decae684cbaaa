// The player and the monsters, each drawn around a centre in scene units.
import type { Point } from '../../geometry/plane';
import { wedge } from '../../scene/build/figures';
import { polygon, rect } from '../../scene/build/shapes';
import type { Scene } from '../../scene/shapes';
import type { Direction } from '../game';
import { STEP } from '../shared/grid';
import type { MazeState, Monster, MonsterKind } from './state';

export const PLAYER_COLOR = '#7cf29c';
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

export function player(
  { x, y }: Point,
  { player: { direction }, mouthOpen, caught }: MazeState,
): Scene {
  const [jaw, depth] = caught ? [1.5, 4] : mouthOpen ? [0.74, 4] : [0.2, -1];
  const step = STEP[direction];
  const color = caught ? WHITE : PLAYER_COLOR;
  const [, ...rim] = wedge(
    x,
    y,
    16,
    FACING[direction] + jaw,
    FACING[direction] - jaw,
    color,
  ).points;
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

export function monster(centre: Point, it: Monster, power: number): Scene {
  const flashing = power <= WARNING && power % 2 === 0;
  const skin = it.scared && !flashing ? SCARED : SKINS[it.kind];
  return [
    polygon(outline(centre), skin),
    ...eye(centre.x - 5.5, centre.y - 3, it),
    ...eye(centre.x + 5.5, centre.y - 3, it),
    ...(it.scared ? [rect(centre.x - 3, centre.y + 3, 6, 5, DARK)] : []),
  ];
}
