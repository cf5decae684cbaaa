import { rect, text } from '../../scene/builders/shapes';
import type { Rect, Scene } from '../../scene/nodes';
import { banner, MESSAGES, type Messages } from '../shared/overlay';
import {
  BALL,
  bounced,
  HEIGHT,
  PADDLE_HEIGHT,
  PADDLE_WIDTH,
  PADDLE_X,
  WALL,
  WIDTH,
  type PongState,
} from './rules';

const COLORS = { court: '#0c1b2a', lines: '#27445e', ball: '#ffffff' };
const PLAYERS = ['#3ed0ea', '#ff9248'];
/** The ball where it was some Ticks ago, smaller and dimmer with age. */
const TRAIL = [
  { age: 7, side: 6, color: '#34506a' },
  { age: 5, side: 8, color: '#55718a' },
  { age: 2.75, side: 10, color: '#8ba2b6' },
];

const centred = (x: number, y: number, w: number, h: number, color: string): Rect =>
  rect(x - w / 2, y - h / 2, w, h, color);

const court = (): Scene => [
  rect(0, 0, WIDTH, HEIGHT, COLORS.court),
  rect(0, 0, WIDTH, WALL, COLORS.lines),
  rect(0, HEIGHT - WALL, WIDTH, WALL, COLORS.lines),
  ...Array.from({ length: 9 }, (_, i) => centred(WIDTH / 2, 40 + 40 * i, 10, 20, COLORS.lines)),
];

const scores = (state: PongState): Scene => [
  text(WIDTH / 2 - 40, 76, `${state.scores[0]}`, PLAYERS[0], 56, 'right'),
  text(WIDTH / 2 + 40, 76, `${state.scores[1]}`, PLAYERS[1], 56, 'left'),
];

const paddles = (state: PongState): Scene =>
  state.paddles.map(({ y }, side) =>
    centred(PADDLE_X[side], y, PADDLE_WIDTH, PADDLE_HEIGHT, PLAYERS[side]),
  );

/** The trail goes back no further than to where the ball was served or returned. */
function trail({ ball, rally, wait }: PongState): Scene {
  const source = rally === 0 ? WIDTH / 2 : PADDLE_X[ball.dx > 0 ? 0 : 1];
  return TRAIL.flatMap(({ age, side, color }) => {
    if (wait > 0 || Math.abs(ball.dx * age) + BALL > Math.abs(ball.x - source)) return [];
    return centred(ball.x - ball.dx * age, bounced(ball.y - ball.dy * age).y, side, side, color);
  });
}

const ball = ({ ball: { x, y }, status }: PongState): Scene =>
  status === 'Playing' || status === 'Paused' ? [centred(x, y, BALL, BALL, COLORS.ball)] : [];

const messages = ({ computer, scores: [left, right] }: PongState): Partial<Messages> =>
  computer ? {} : { Won: [`Player ${left > right ? 1 : 2} Wins!`, MESSAGES.Won[1]] };

export const view = (state: PongState): Scene => [
  ...court(),
  ...scores(state),
  ...trail(state),
  ...paddles(state),
  ...ball(state),
  ...banner(state.status, { width: WIDTH, height: HEIGHT }, messages(state)),
];
