// The rules of Blocks: its actions, its state, and how one changes the other.
import type { Status } from '../game';
import { checkAction, type ActionTable } from '../shared/checks';
import { togglePause } from '../shared/controls';
import { below, type Random } from '../shared/random';
import {
  spawned,
  COLUMNS,
  EMPTY,
  emptyRows,
  fits,
  isComplete,
  KINDS,
  landed,
  rotations,
  ROWS,
  shifted,
  withPiece,
  type Piece,
  type PieceKind,
  type Well,
} from './well';

/** What can happen in a game of falling blocks. */
export type BlocksAction =
  | { readonly tag: 'Tick' }
  | { readonly tag: 'RotL' }
  | { readonly tag: 'RotR' }
  | { readonly tag: 'MDown' }
  | { readonly tag: 'MLeft' }
  | { readonly tag: 'MRight' }
  | { readonly tag: 'Drop' }
  | { readonly tag: 'Quit' }
  | { readonly tag: 'None' }
  | { readonly tag: 'TogglePause' }
  | { readonly tag: 'Restart' };

export const BLOCKS_ACTIONS: ActionTable<BlocksAction> = {
  Tick: {},
  RotL: {},
  RotR: {},
  MDown: {},
  MLeft: {},
  MRight: {},
  Drop: {},
  Quit: {},
  None: {},
  TogglePause: {},
  Restart: {},
};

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
function drawFromBag(left: readonly PieceKind[], from: Random): Supply {
  const bag = left.length > 0 ? left : KINDS;
  const [index, random] = below(from, bag.length);
  return { next: bag[index], bag: bag.filter((_, i) => i !== index), random };
}

/** Brings in the next piece. With no room for it, the game is over. */
function nextPiece(state: BlocksState): BlocksState {
  const piece = spawned(state.next);
  if (!fits(state.well, piece)) return { ...state, piece: null, status: 'GameOver' };
  return { ...state, piece, ...drawFromBag(state.bag, state.random) };
}

export const start = (random: Random): BlocksState =>
  nextPiece({
    well: emptyRows(ROWS),
    piece: null,
    score: 0,
    lines: 0,
    level: 1,
    status: 'Playing',
    ...drawFromBag([], random),
  });

/** By the number of rows that one piece completes, at level 1. */
const POINTS = [0, 100, 300, 500, 800];
const LINES_PER_LEVEL = 10;

/** Leaves a piece where it is, removes the rows that it completes, and brings in the next. */
function lock(state: BlocksState, piece: Piece): BlocksState {
  const kept = withPiece(state.well, piece).filter((row) => !isComplete(row));
  const removed = ROWS - kept.length;
  const lines = state.lines + removed;
  return nextPiece({
    ...state,
    well: [...emptyRows(removed), ...kept],
    score: state.score + POINTS[removed] * state.level,
    lines,
    level: 1 + Math.floor(lines / LINES_PER_LEVEL),
  });
}

/** Puts the falling piece in the first of the places where it fits, if there is one. */
function moved(state: BlocksState, places: readonly Piece[]): BlocksState | undefined {
  const piece = places.find((place) => fits(state.well, place));
  return piece && { ...state, piece };
}

export function update(state: BlocksState, action: BlocksAction): BlocksState {
  checkAction(action, BLOCKS_ACTIONS);
  const { piece, status } = state;
  if (action.tag === 'Restart') return start(state.random);
  if (action.tag === 'TogglePause') return togglePause(state);
  if (action.tag === 'Quit' && status !== 'GameOver') return { ...state, status: 'GameOver' };
  if (status !== 'Playing' || !piece) return state;

  switch (action.tag) {
    case 'MLeft':
      return moved(state, [shifted(piece, -1, 0)]) ?? state;
    case 'MRight':
      return moved(state, [shifted(piece, 1, 0)]) ?? state;
    case 'RotL':
      return moved(state, rotations(piece, -1)) ?? state;
    case 'RotR':
      return moved(state, rotations(piece, 1)) ?? state;
    case 'Tick':
    case 'MDown':
      return moved(state, [shifted(piece, 0, 1)]) ?? lock(state, piece);
    case 'Drop':
      return lock(state, landed(state.well, piece));
    case 'Quit':
    case 'None':
      return state;
  }
}

/** One step for a display that draws square by square. (0, 0) is the top left of the well. */
export type Change =
  | { readonly tag: 'On'; readonly x: number; readonly y: number }
  | { readonly tag: 'Off'; readonly x: number; readonly y: number }
  | { readonly tag: 'Delay' };

/** Squares go off before others come on, so that a moving piece never shows twice. */
function switches(from: Well, to: Well): Change[] {
  const [off, on]: Change[][] = [[], []];
  to.forEach((row, y) => {
    for (let x = 0; x < COLUMNS; x++) {
      const [was, is] = [from[y][x] !== EMPTY, row[x] !== EMPTY];
      if (was && !is) off.push({ tag: 'Off', x, y });
      if (is && !was) on.push({ tag: 'On', x, y });
    }
  });
  return [...off, ...on];
}

/**
 * What turns the lit squares of one state into those of another, the falling piece counted as on.
 * When an update completes rows, the piece lands, each of those rows goes off and is followed by a
 * `Delay`, and then the rest falls.
 *
 * @example
 * ```ts
 * const before = blocks.newGame(42);
 * for (const change of changes(before, blocks.update(before, { tag: 'Drop' }))) console.log(change);
 * ```
 */
export function changes(before: BlocksState, after: BlocksState): readonly Change[] {
  const from = withPiece(before.well, before.piece);
  const to = withPiece(after.well, after.piece);
  if (after.lines <= before.lines || !before.piece) return switches(from, to);

  const locked = withPiece(before.well, landed(before.well, before.piece));
  const cleared = locked.map((row) => (isComplete(row) ? emptyRows(1)[0] : row));
  const removals = switches(locked, cleared).flatMap((off, i): Change[] =>
    i % COLUMNS === COLUMNS - 1 ? [off, { tag: 'Delay' }] : [off],
  );
  return [...switches(from, locked), ...removals, ...switches(cleared, to)];
}
