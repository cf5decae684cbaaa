import type { Point, Viewport } from '../../geometry/plane';
import { circle, rect, text } from '../../scene/build/shapes';
import type { Scene } from '../../scene/shapes';
import { banner } from '../shared/banner';
import { cellsOf, DOT, POWER_DOT } from './cells';
import { monster, player, PLAYER_COLOR } from './figures';
import type { MazeState } from './state';
import { wallsOf } from './walls';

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
