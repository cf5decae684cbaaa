// The rules of Pong: its court, its actions, its state, and how the ball flies.
import { clamp } from '../../geometry/plane';
import type { Status } from '../game';
import { checkAction, type ActionTable } from '../shared/checks';
import { togglePause } from '../shared/controls';
import { below, type Random } from '../shared/random';

// The measures of the court, in scene units. Positions are those of centres.

export const WIDTH = 600;
export const HEIGHT = 400;
/** The thickness of the walls along the top and the bottom. */
export const WALL = 10;
export const BALL = 14;
export const PADDLE_WIDTH = 12;
export const PADDLE_HEIGHT = 72;
export const PADDLE_X = [25, 575] as const;

/** Keeps a paddle between the walls. */
const onCourt = (y: number): number =>
  clamp(y, WALL + PADDLE_HEIGHT / 2, HEIGHT - WALL - PADDLE_HEIGHT / 2);

/** Bounces a ball at height `y` off the walls: gives its height, and whether its direction was reversed. */
export function bounced(y: number): { readonly y: number; readonly reflected: boolean } {
  const top = WALL + BALL / 2;
  const room = HEIGHT - 2 * top;
  if (y >= top && y <= top + room) return { y, reflected: false };
  const along = (((y - top) % (2 * room)) + 2 * room) % (2 * room);
  return { y: top + (along > room ? 2 * room - along : along), reflected: along > room };
}

/** What a paddle does on each Tick, until it is told otherwise. */
export type PaddleMove = 'Up' | 'Down' | 'Still';

/** What can happen in a game of Pong. Player 1 is on the left. */
export type PongAction =
  | { readonly tag: 'Tick' }
  | { readonly tag: 'Paddle'; readonly player: 1 | 2; readonly move: PaddleMove }
  | { readonly tag: 'TogglePause' }
  | { readonly tag: 'Restart' };

export const MOVES: readonly PaddleMove[] = ['Up', 'Down', 'Still'];

export const PONG_ACTIONS: ActionTable<PongAction> = {
  Tick: {},
  Paddle: { player: [1, 2], move: MOVES },
  TogglePause: {},
  Restart: {},
};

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
type Side = 0 | 1;

const SERVE_SPEED = 4.5;
const SERVE_SLOPES = [-3, -2.25, -1.5, -0.75, 0.75, 1.5, 2.25, 3];
const SERVE_WAIT = 50;

/** The ball in the middle, about to be served towards a side. */
function serve(to: Side, from: Random): Pick<PongState, 'ball' | 'wait' | 'rally' | 'random'> {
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

/** How near the centres of the ball and a paddle are when the two touch. */
const REACH = { x: (PADDLE_WIDTH + BALL) / 2, y: (PADDLE_HEIGHT + BALL) / 2 };
/** Units a Tick, along the court. */
const [SPEED_UP, TOP_SPEED] = [0.5, 14];
/** Units across the court for each one along it, off the very end of a paddle. */
const STEEPEST = 0.9;

const headingFor = ({ dx }: Ball): Side => (dx < 0 ? 0 : 1);

/** The ball after a Tick with no paddle in its way. */
function moved({ x, y, dx, dy }: Ball): Ball {
  const end = bounced(y + dy);
  return { x: x + dx, y: end.y, dx, dy: end.reflected ? 0 - dy : dy }; // -dy could be -0, which JSON cannot keep.
}

/**
 * The ball as it leaves the paddle that it meets in this Tick, if it does. It tests the stretch of
 * the ball's path from the paddle's face to its middle, not where the path ends, so no speed gets
 * through.
 */
function returned(ball: Ball, paddles: PongState['paddles']): Ball | undefined {
  const side = headingFor(ball);
  const back = side === 0 ? 1 : -1;
  const face = PADDLE_X[side] + back * REACH.x;
  // In fractions of the Tick.
  const enters = Math.max(0, (face - ball.x) / ball.dx);
  const leaves = Math.min(1, (PADDLE_X[side] - ball.x) / ball.dx);
  if (!(enters <= leaves)) return undefined;

  const paddle = paddles[side].y;
  const heights = [enters, leaves].map((time) => bounced(ball.y + ball.dy * time).y);
  if (Math.min(...heights) > paddle + REACH.y || Math.max(...heights) < paddle - REACH.y) {
    return undefined;
  }
  const y = clamp(heights[0], paddle - REACH.y, paddle + REACH.y);
  const speed = Math.min(Math.abs(ball.dx) + SPEED_UP, TOP_SPEED);
  return { x: face, y, dx: back * speed, dy: ((y - paddle) / REACH.y) * STEEPEST * speed };
}

const WINNING_SCORE = 11;
/** Units a Tick. The computer is slower than a person, so a steep, fast ball beats it. */
const PADDLE_SPEED: Readonly<Record<PaddleMove, number>> = { Up: -6, Down: 6, Still: 0 };
const COMPUTER_SPEED = 3.5;
/** How far from its paddle's centre the computer takes the ball, shot by shot. */
const AIMS = [14, -22, 6, 26, -12];

const steered = ({ y, move }: Paddle): Paddle => ({ y: onCourt(y + PADDLE_SPEED[move]), move });

/** The computer follows a ball that is coming, and otherwise goes back to the middle. */
function computerPaddle({ ball, paddles: [, { y }], rally, wait }: PongState): Paddle {
  const coming = wait === 0 && headingFor(ball) === 1;
  const target = coming ? ball.y + AIMS[rally % AIMS.length] : HEIGHT / 2;
  return { y: onCourt(y + clamp(target - y, -COMPUTER_SPEED, COMPUTER_SPEED)), move: 'Still' };
}

/** The other side scores, and the next serve goes to the loser. */
function lostBy(state: PongState, loser: Side): PongState {
  const [left, right] = state.scores;
  const scores = loser === 0 ? ([left, right + 1] as const) : ([left + 1, right] as const);
  const ending = state.computer && loser === 0 ? 'GameOver' : 'Won';
  const status = Math.max(...scores) >= WINNING_SCORE ? ending : 'Playing';
  return { ...state, scores, status, ...serve(loser, state.random) };
}

function tick(state: PongState): PongState {
  if (state.status !== 'Playing') return state;
  const [left, right] = state.paddles;
  const paddles = [steered(left), state.computer ? computerPaddle(state) : steered(right)] as const;
  if (state.wait > 0) return { ...state, paddles, wait: state.wait - 1 };

  const hit = returned(state.ball, paddles);
  if (hit) return { ...state, paddles, ball: hit, rally: state.rally + 1 };
  const ball = moved(state.ball);
  const out = ball.x < -BALL / 2 || ball.x > WIDTH + BALL / 2;
  return out ? lostBy({ ...state, paddles }, headingFor(ball)) : { ...state, paddles, ball };
}

/** A paddle's move is set in a pause too, so that a key which is released then does not stay held. */
function steer(state: PongState, player: 1 | 2, move: PaddleMove): PongState {
  if (state.paddles[player - 1].move === move || (player === 2 && state.computer)) return state;
  const [left, right] = state.paddles;
  return {
    ...state,
    paddles: player === 1 ? [{ ...left, move }, right] : [left, { ...right, move }],
  };
}

export function update(state: PongState, action: PongAction): PongState {
  checkAction(action, PONG_ACTIONS);
  switch (action.tag) {
    case 'Tick':
      return tick(state);
    case 'Paddle':
      return steer(state, action.player, action.move);
    case 'TogglePause':
      return togglePause(state);
    case 'Restart':
      return start(state.random, state.computer, [state.paddles[0].move, state.paddles[1].move]);
  }
}
