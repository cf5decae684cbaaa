import type { Status } from '../game';
import { below, type Random } from '../shared/random';
import type { PaddleMove } from './actions';
import { HEIGHT, WIDTH } from './court';

/** The centre of the ball, and how far it moves in a Tick, in scene units. */
export interface Ball {
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
}

/** One player's paddle. */
export interface Paddle {
  /** The height of its centre, in scene units. */
  readonly y: number;
  readonly move: PaddleMove;
}

/** A game of Pong, as JSON data. In each pair, player 1 on the left comes first. */
export interface PongState {
  readonly ball: Ball;
  readonly paddles: readonly [Paddle, Paddle];
  readonly scores: readonly [number, number];
  /** Ticks until the ball is served. */
  readonly wait: number;
  /** How often the ball has been returned since the serve. */
  readonly rally: number;
  /** Whether the computer is player 2. */
  readonly computer: boolean;
  /** `Won` when a person has 11 points, and `GameOver` when the computer has. */
  readonly status: Status;
  /** The state of the generator that aims serves. */
  readonly random: number;
}

/** An index into a pair: 0 for the left, 1 for the right. */
export type Side = 0 | 1;

const SERVE_SPEED = 4.5;
const SERVE_SLOPES = [-3, -2.25, -1.5, -0.75, 0.75, 1.5, 2.25, 3];
const SERVE_WAIT = 50;

/** The ball in the middle, about to be served towards a side. */
export function serve(
  to: Side,
  from: Random,
): Pick<PongState, 'ball' | 'wait' | 'rally' | 'random'> {
  const [slope, random] = below(from, SERVE_SLOPES.length);
  const dx = to === 0 ? -SERVE_SPEED : SERVE_SPEED;
  const ball = { x: WIDTH / 2, y: HEIGHT / 2, dx, dy: SERVE_SLOPES[slope] };
  return { ball, wait: SERVE_WAIT, rally: 0, random };
}

/** A new game. On a restart, `moves` carries over the keys that are still held. */
export const start = (
  random: Random,
  computer: boolean,
  moves: readonly PaddleMove[] = ['Still', 'Still'],
): PongState => ({
  paddles: [
    { y: HEIGHT / 2, move: moves[0] },
    { y: HEIGHT / 2, move: moves[1] },
  ],
  scores: [0, 0],
  computer,
  status: 'Playing',
  ...serve(0, random),
});
