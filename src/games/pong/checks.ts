// Checks Pong's options, replays and states when they come from outside.
import {
  boolean,
  checked,
  fail,
  list,
  object,
  oneOf,
  within,
  type Fields,
} from '../../check/expect';
import { between, count, randomState, type ReplayFormat } from '../shared/checks';
import { STATUSES } from '../shared/controls';
import {
  BALL,
  HEIGHT,
  MOVES,
  PONG_ACTIONS,
  WIDTH,
  type Ball,
  type Paddle,
  type PongState,
} from './rules';

/** The options of {@link createPong}. */
export interface PongOptions {
  /** Whether the computer plays the right paddle. Off by default. */
  readonly computer?: boolean | undefined;
}

/** The options as a game and its replays keep them: none for two players. */
export const pongOptions = ({ computer = false }: Fields): { computer: true } | undefined =>
  boolean(computer, 'computer') ? { computer: true } : undefined;

export const PONG_FORMAT: ReplayFormat = {
  name: 'pong',
  actions: PONG_ACTIONS,
  option: { name: 'computer', read: pongOptions },
};

/** Far above any speed in play, and far below where arithmetic overflows. */
const FASTEST = 1e9;

function pair<T>(value: unknown, place: string, read: (item: unknown) => T): [T, T] {
  const items = list(value, place, read);
  if (items.length !== 2) fail(place, `expected one for each of 2 players, got ${items.length}`);
  return [items[0], items[1]];
}

function ball(value: unknown): Ball {
  const { x, y, dx, dy } = object(value, '');
  return {
    x: between(x, 'x', -BALL, WIDTH + BALL),
    y: between(y, 'y', 0, HEIGHT),
    dx: between(dx, 'dx', -FASTEST, FASTEST),
    dy: between(dy, 'dy', -FASTEST, FASTEST),
  };
}

function paddle(value: unknown): Paddle {
  const { y, move } = object(value, '');
  return { y: between(y, 'y', 0, HEIGHT), move: oneOf(move, 'move', MOVES) };
}

/** Checks a state of Pong from outside. */
export const parsePongState = (value: unknown): PongState =>
  checked('INVALID_STATE', () => {
    const state = object(value, 'state');
    return {
      ball: within('ball', () => ball(state.ball)),
      paddles: pair(state.paddles, 'paddles', paddle),
      scores: pair(state.scores, 'scores', (score) => count(score, '')),
      wait: count(state.wait, 'wait'),
      rally: count(state.rally, 'rally'),
      computer: boolean(state.computer, 'computer'),
      status: oneOf(state.status, 'status', STATUSES),
      random: randomState(state.random, 'random'),
    };
  });
