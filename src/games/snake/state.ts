import { checked } from '../../check/expect';
import type { Point, Viewport } from '../../geometry/plane';
import type { Direction, Status } from '../game';
import { below, seeded, type Random } from '../shared/random';
import { readSize, USUAL_SIZE } from './options';

/** All that `view` needs to draw a game of Snake. */
export interface Board {
  /** In cells. */
  readonly width: number;
  /** In cells. */
  readonly height: number;
  /** Head first; (0, 0) is the top left. */
  readonly snake: readonly Point[];
  readonly apple: Point | null;
  readonly score: number;
  readonly status: Status;
}

/** A game of Snake, as JSON data. A saved state goes on exactly as the unsaved one would. */
export interface GameState extends Board {
  /** The way the snake last moved. */
  readonly direction: Direction;
  /** Up to two turns that wait, one for each coming Tick. */
  readonly turns: readonly Direction[];
  /** The state of the generator that places apples. */
  readonly random: number;
}

/** A snake of three, or as many as fit, heading right from the middle. */
export function start(random: Random, { width, height }: Viewport): GameState {
  const length = Math.min(3, width);
  const x = Math.max(Math.floor(width / 2), length - 1);
  const snake = Array.from({ length }, (_, i) => ({ x: x - i, y: Math.floor(height / 2) }));
  const status = 'Playing';
  return {
    width,
    height,
    snake,
    apple: null,
    score: 0,
    status,
    direction: 'Right',
    turns: [],
    random,
  };
}

/** Puts the apple on a free cell, each as likely as the next. With none left, the game is won. */
export function placeApple(state: GameState): GameState {
  const { width, height, snake } = state;
  const taken = [...new Set(snake.map(({ x, y }) => y * width + x))].sort((a, b) => a - b);
  const free = width * height - taken.length;
  if (free <= 0) return { ...state, apple: null, status: 'Won' };
  const [nth, random] = below(state.random, free);
  const cell = taken.reduce((index, skipped) => (skipped <= index ? index + 1 : index), nth);
  return { ...state, apple: { x: cell % width, y: Math.floor(cell / width) }, random };
}

/** A game of Snake before its first apple. `size` is in cells, 20×20 by default. */
export const initialState = (seed: number, size: Viewport = USUAL_SIZE): GameState =>
  start(
    seeded(seed),
    checked('INVALID_OPTION', () => readSize(size)),
  );

/**
 * A game of Snake that is ready to play. `size` is in cells, 20×20 by default.
 *
 * @example
 * ```ts
 * const state = update(newGame(42), { tag: 'Tick' });
 * ```
 */
export const newGame = (seed: number, size?: Viewport): GameState =>
  placeApple(initialState(seed, size));
