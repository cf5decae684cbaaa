// The shipped games, and what the page needs to know of each.
import { snake, type Game, type Status, type Viewport } from 'sceneprint';
import { blocks } from 'sceneprint/blocks';
import { maze } from 'sceneprint/maze';
import { createPong } from 'sceneprint/pong';
import type { Legend } from '../keypad';

export interface HasStatus {
  readonly status: Status;
}

export interface Exhibit<State, Action> {
  readonly game: Game<State, Action>;
  readonly legend: Legend;
  /** Scene units to a character of ASCII. A character is twice as tall as it is wide. */
  readonly cell: Viewport;
  /** The same for a small screen, which has room for about 60 readable characters in a row. */
  readonly coarseCell: Viewport;
}

const exhibit = <State, Action>(
  game: Game<State, Action>,
  width: number,
  legend: Legend,
  coarseCell = { width: 10, height: 20 },
): Exhibit<State, Action> => ({
  game,
  legend: [...legend, ['pause', ' '], ['restart', 'r']],
  cell: { width, height: 2 * width },
  coarseCell,
});

const STEER: Legend = [['steer', 'ArrowLeft', 'ArrowUp', 'ArrowDown', 'ArrowRight']];

export const SNAKE = exhibit(snake, 10, STEER);
export const MAZE = exhibit(maze, 5, STEER, { width: 10, height: 30 });
export const PONG = exhibit(
  createPong({ computer: true }),
  5,
  [['move the paddle', 'ArrowUp', 'ArrowDown']],
  { width: 10, height: 12.5 },
);
export const BLOCKS = exhibit(blocks, 10, [
  ['move', 'ArrowLeft', 'ArrowDown', 'ArrowRight'],
  ['rotate', 'ArrowUp'],
  ['drop', 'Enter'],
]);

export const GAMES = [SNAKE, MAZE, PONG, BLOCKS].map(({ game }) => game);
