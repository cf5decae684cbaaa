// The measures of the court, in scene units. Positions are those of centres.
import { clamp } from '../../geometry/clamp';

export const WIDTH = 600;
export const HEIGHT = 400;
/** The thickness of the walls along the top and the bottom. */
export const WALL = 10;
export const BALL = 14;
export const PADDLE_WIDTH = 12;
export const PADDLE_HEIGHT = 72;
export const PADDLE_X = [25, 575] as const;

/** Keeps a paddle between the walls. */
export const onCourt = (y: number): number =>
  clamp(y, WALL + PADDLE_HEIGHT / 2, HEIGHT - WALL - PADDLE_HEIGHT / 2);

/** Bounces a ball at height `y` off the walls: gives its height, and whether it was turned round. */
export function bounced(y: number): { readonly y: number; readonly turned: boolean } {
  const top = WALL + BALL / 2;
  const room = HEIGHT - 2 * top;
  if (y >= top && y <= top + room) return { y, turned: false };
  const along = (((y - top) % (2 * room)) + 2 * room) % (2 * room);
  return { y: top + (along > room ? 2 * room - along : along), turned: along > room };
}
