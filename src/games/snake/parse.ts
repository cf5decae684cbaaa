import { array, checked, limit, list, number, object, oneOf, within } from '../../check/expect';
import { MAX_SHAPES } from '../../check/limits';
import { point } from '../../scene/parse';
import { boardSize } from '../shared/size';
import { STATUSES } from '../shared/status';
import type { Board } from './state';

/** Checks a board from outside, such as a row of a database. Cells off the board are allowed. */
export const parseBoard = (value: unknown): Board =>
  checked('INVALID_STATE', () => {
    const board = object(value, 'board');
    const { width, height } = boardSize(board);
    limit(array(board.snake, 'snake').length, 'snake', MAX_SHAPES, 'segments');
    return {
      width,
      height,
      snake: list(board.snake, 'snake', point),
      apple: board.apple === null ? null : within('apple', () => point(board.apple)),
      score: number(board.score, 'score'),
      status: oneOf(board.status, 'status', STATUSES),
    };
  });
