// Checks Snake's sizes, replays and boards when they come from outside.
import {
  array,
  checked,
  fail,
  limit,
  list,
  number,
  object,
  oneOf,
  within,
} from '../../check/expect';
import { MAX_NODES } from '../../check/limits';
import type { Viewport } from '../../geometry/plane';
import { point } from '../../scene/check';
import { boardSize, readSize, type ReplayFormat } from '../shared/checks';
import { STATUSES, STEERING_ACTIONS } from '../shared/controls';
import { DEFAULT_SIZE, type Board } from './rules';

/** A size as a game keeps it: none for the default board. */
export function snakeSize(value: unknown = DEFAULT_SIZE): Viewport | undefined {
  const size = readSize(value);
  return size.width === DEFAULT_SIZE.width && size.height === DEFAULT_SIZE.height
    ? undefined
    : size;
}

export const SNAKE_FORMAT: ReplayFormat = {
  name: 'snake',
  actions: STEERING_ACTIONS,
  size: snakeSize,
};

/** Checks a board from outside, such as a row of a database. Cells off the board are allowed. */
export const parseBoard = (value: unknown): Board =>
  checked('INVALID_STATE', () => {
    if (Array.isArray(value)) fail('board', 'got an array; for a scene, use png().render(scene)');
    const board = object(value, 'board');
    const { width, height } = boardSize(board);
    limit(array(board.snake, 'snake').length, 'snake', MAX_NODES, 'segments');
    return {
      width,
      height,
      snake: list(board.snake, 'snake', point),
      apple: board.apple === null ? null : within('apple', () => point(board.apple)),
      score: number(board.score, 'score'),
      status: oneOf(board.status, 'status', STATUSES),
    };
  });
