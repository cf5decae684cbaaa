import type { Status } from '../game';
import { below, type Random } from '../shared/random';
import { appearing, KINDS, type Piece, type PieceKind } from './pieces';
import { emptyRows, fits, ROWS } from './well';

/** A game of falling blocks, as JSON data. */
export interface BlocksState {
  /** The pieces that have landed: 20 rows from the top, of 10 cells, each `.` or a piece's letter. */
  readonly well: readonly string[];
  /** The falling piece; `null` once one has found no room to appear. */
  readonly piece: Piece | null;
  readonly next: PieceKind;
  /** The pieces still to be drawn before the bag is filled again. */
  readonly bag: readonly PieceKind[];
  readonly score: number;
  /** The rows removed so far. */
  readonly lines: number;
  /** From 1, and one more for every ten lines. */
  readonly level: number;
  readonly status: Status;
  /** The state of the generator that draws pieces. */
  readonly random: number;
}

type Supply = Pick<BlocksState, 'next' | 'bag' | 'random'>;

/** Takes a random piece from the bag of seven, and refills the bag when it is empty. */
function draw(left: readonly PieceKind[], from: Random): Supply {
  const bag = left.length > 0 ? left : KINDS;
  const [index, random] = below(from, bag.length);
  return { next: bag[index], bag: bag.filter((_, i) => i !== index), random };
}

/** Brings in the next piece. With no room for it, the game is over. */
export function nextPiece(state: BlocksState): BlocksState {
  const piece = appearing(state.next);
  if (!fits(state.well, piece)) return { ...state, piece: null, status: 'GameOver' };
  return { ...state, piece, ...draw(state.bag, state.random) };
}

export const start = (random: Random): BlocksState =>
  nextPiece({
    well: emptyRows(ROWS),
    piece: null,
    score: 0,
    lines: 0,
    level: 1,
    status: 'Playing',
    ...draw([], random),
  });
