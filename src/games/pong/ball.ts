import { clamp } from '../../geometry/clamp';
import { BALL, bounced, PADDLE_HEIGHT, PADDLE_WIDTH, PADDLE_X } from './court';
import type { Ball, PongState, Side } from './state';

/** How near the centres of the ball and a paddle are when the two touch. */
const REACH = { x: (PADDLE_WIDTH + BALL) / 2, y: (PADDLE_HEIGHT + BALL) / 2 };
/** Units a Tick, along the court. */
const [SPEED_UP, TOP_SPEED] = [0.5, 14];
/** Units across the court for each one along it, off the very end of a paddle. */
const STEEPEST = 0.9;

export const headingFor = ({ dx }: Ball): Side => (dx < 0 ? 0 : 1);

/** The ball after a Tick with no paddle in its way. */
export function flown({ x, y, dx, dy }: Ball): Ball {
  const end = bounced(y + dy);
  return { x: x + dx, y: end.y, dx, dy: end.turned ? 0 - dy : dy };
}

/**
 * The ball as it leaves the paddle that it meets in this Tick, if it does. It tests the stretch of
 * the ball's path from the paddle's face to its middle, not where the path ends, so no speed gets
 * through.
 */
export function returned(ball: Ball, paddles: PongState['paddles']): Ball | undefined {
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
