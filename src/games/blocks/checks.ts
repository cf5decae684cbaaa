// Checks the replays and states of Blocks when they come from outside.
import {
  checked,
  fail,
  integer,
  list,
  mismatch,
  object,
  oneOf,
  string,
  within,
} from '../../check/expect';
import { count, randomState, wholeBetween, type ReplayFormat } from '../shared/checks';
import { STATUSES } from '../shared/controls';
import { BLOCKS_ACTIONS, type BlocksState } from './rules';
import { fits, KINDS, ROWS, type Piece, type Well } from './well';

export const BLOCKS_FORMAT: ReplayFormat = { name: 'blocks', actions: BLOCKS_ACTIONS };

function row(value: unknown): string {
  const cells = string(value, '');
  if (/^[.IJLOSTZ]{10}$/.test(cells)) return cells;
  return mismatch(cells, '', `10 cells, each "." or one of the letters ${KINDS.join('')}`);
}

function piece(value: unknown, well: Well): Piece {
  const { kind, x, y, turns } = object(value, '');
  const read = {
    kind: oneOf(kind, 'kind', KINDS),
    x: integer(x, 'x'),
    y: integer(y, 'y'),
    turns: wholeBetween(turns, 'turns', 0, 3),
  };
  return fits(well, read) ? read : fail('', 'it does not lie on empty cells of the well');
}

/** Checks a state of falling blocks from outside. */
export const parseBlocksState = (value: unknown): BlocksState =>
  checked('INVALID_STATE', () => {
    const state = object(value, 'state');
    const well = list(state.well, 'well', row);
    if (well.length !== ROWS) fail('well', `expected ${ROWS} rows, got ${well.length}`);
    return {
      well,
      piece: state.piece === null ? null : within('piece', () => piece(state.piece, well)),
      next: oneOf(state.next, 'next', KINDS),
      bag: list(state.bag, 'bag', (kind) => oneOf(kind, '', KINDS)),
      score: count(state.score, 'score'),
      lines: count(state.lines, 'lines'),
      level: integer(state.level, 'level', 1),
      status: oneOf(state.status, 'status', STATUSES),
      random: randomState(state.random, 'random'),
    };
  });
