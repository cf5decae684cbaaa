import { integer, limit, type Fields } from '../../check/expect';
import { MAX_BOARD_SIDE } from '../../check/limits';
import type { Viewport } from '../../geometry/plane';

function side(value: unknown, place: string): number {
  const cells = integer(value, place, 1);
  limit(cells, place, MAX_BOARD_SIDE, 'cells');
  return cells;
}

/** Checks the `width` and `height` of a board, in cells. */
export const boardSize = ({ width, height }: Fields): Viewport => ({
  width: side(width, 'width'),
  height: side(height, 'height'),
});
