import { object, within } from '../../check/expect';
import type { Viewport } from '../../geometry/plane';
import { boardSize } from '../shared/size';

/** In cells. A replay with no size is played on this board, so it never changes. */
export const USUAL_SIZE: Viewport = { width: 20, height: 20 };

export const readSize = (value: unknown): Viewport =>
  within('size', () => boardSize(object(value, '')));

/** A size as a game keeps it: none for the usual board. */
export function snakeSize(value: unknown = USUAL_SIZE): Viewport | undefined {
  const size = readSize(value);
  return size.width === USUAL_SIZE.width && size.height === USUAL_SIZE.height ? undefined : size;
}
