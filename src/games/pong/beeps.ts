import type { Beep } from '../game';
import type { PongState } from './state';

const POINT: Beep = { frequency: 165, duration: 260 };
const PADDLE: Beep = { frequency: 523, duration: 45 };
const WALL: Beep = { frequency: 262, duration: 30 };

const points = ({ scores }: PongState): number => scores[0] + scores[1];

export function beeps(before: PongState, after: PongState): readonly Beep[] {
  if (points(after) > points(before)) return [POINT];
  if (after.rally > before.rally) return [PADDLE];
  // A restart also changes the ball's slope, but leaves it waiting.
  return after.wait === 0 && after.ball.dy !== before.ball.dy ? [WALL] : [];
}
