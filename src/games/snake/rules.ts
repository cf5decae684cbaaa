// The rules of Snake: its actions, its state, and how one changes the other.
import { checked } from '../../check/expect';
import type { Point, Viewport } from '../../geometry/plane';
import type { Direction, Status } from '../game';
import { checkAction, readSize } from '../shared/checks';
import { STEERING_ACTIONS, togglePause } from '../shared/controls';
import { neighbour, onBoard, OPPOSITE, sameCell } from '../shared/grid';
import { below, seeded, type Random } from '../shared/random';

/** What can happen in a game of Snake. */
export type Action =
  | { readonly tag: 'Tick' }
  | { readonly tag: 'Turn'; readonly direction: Direction }
  | { readonly tag: 'TogglePause' }
  | { readonly tag: 'Restart' };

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

/** A game of Snake, as JSON data. A saved state continues exactly as the unsaved one would. */
export interface GameState extends Board {
  /** The direction in which the snake last moved. */
  readonly direction: Direction;
  /** Up to two turns that wait, one for each coming Tick. */
  readonly turns: readonly Direction[];
  /** The state of the generator that places apples. */
  readonly random: number;
}

/** In cells. A replay with no size is played on this board, so it never changes. */
export const DEFAULT_SIZE: Viewport = { width: 20, height: 20 };

/** A snake of three, or as many as fit, heading right from the middle. */
function start(random: Random, { width, height }: Viewport): GameState {
  const length = Math.min(3, width);
  const x = Math.max(Math.floor(width / 2), length - 1);
  const snake = Array.from({ length }, (_, i) => ({ x: x - i, y: Math.floor(height / 2) }));
  return {
    width,
    height,
    snake,
    apple: null,
    score: 0,
    status: 'Playing',
    direction: 'Right',
    turns: [],
    random,
  };
}

/** Puts the apple on a free cell, chosen uniformly. With none left, the game is won. */
function placeApple(state: GameState): GameState {
  const { width, height, snake } = state;
  const taken = [...new Set(snake.map(({ x, y }) => y * width + x))].sort((a, b) => a - b);
  const free = width * height - taken.length;
  if (free <= 0) return { ...state, apple: null, status: 'Won' };
  const [nth, random] = below(state.random, free);
  // The nth free cell lies one further on for each taken cell before it.
  const cell = taken.reduce((index, skipped) => (skipped <= index ? index + 1 : index), nth);
  return { ...state, apple: { x: cell % width, y: Math.floor(cell / width) }, random };
}

/** A game of Snake before its first apple. `size` is in cells, 20×20 by default. */
export const initialState = (seed: number, size: Viewport = DEFAULT_SIZE): GameState =>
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

const MAX_TURNS = 2;

function turn(state: GameState, direction: Direction): GameState {
  const heading = state.turns.at(-1) ?? state.direction;
  const pointless = direction === heading || direction === OPPOSITE[heading];
  if (state.status !== 'Playing' || pointless || state.turns.length >= MAX_TURNS) return state;
  return { ...state, turns: [...state.turns, direction] };
}

function tick(state: GameState): GameState {
  if (state.status !== 'Playing' || state.snake.length === 0) return state;
  const [direction = state.direction, ...turns] = state.turns;
  const head = neighbour(state.snake[0], direction);
  const eats = state.apple !== null && sameCell(head, state.apple);
  const body = eats ? state.snake : state.snake.slice(0, -1);
  if (!onBoard(head, state.width, state.height) || body.some((cell) => sameCell(cell, head))) {
    return { ...state, status: 'GameOver', turns: [] };
  }
  const moved = { ...state, snake: [head, ...body], direction, turns };
  return eats ? placeApple({ ...moved, score: state.score + 1 }) : moved;
}

/** The state of a game of Snake after one action. */
export function update(state: GameState, action: Action): GameState {
  checkAction(action, STEERING_ACTIONS);
  switch (action.tag) {
    case 'Tick':
      return tick(state);
    case 'Turn':
      return turn(state, action.direction);
    case 'TogglePause':
      return togglePause(state);
    case 'Restart':
      return placeApple(start(state.random, state));
  }
}

/** Every state of a game of Snake, lazily, starting with the one given. */
export function* history(state: GameState, actions: Iterable<Action>): IterableIterator<GameState> {
  let current = state;
  yield current;
  for (const action of actions) {
    current = update(current, action);
    yield current;
  }
}

/** The state of a game of Snake after all the actions. */
export function replay(state: GameState, actions: Iterable<Action>): GameState {
  let last = state;
  for (const action of actions) last = update(last, action);
  return last;
}
