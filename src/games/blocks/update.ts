import { checkAction } from '../shared/actions';
import { togglePause } from '../shared/status';
import { BLOCKS_ACTIONS, type BlocksAction } from './actions';
import { rotations, shifted, type Piece } from './pieces';
import { nextPiece, start, type BlocksState } from './state';
import { emptyRows, fits, isComplete, landed, ROWS, withPiece } from './well';

/** By the number of rows that one piece completes, at level 1. */
const POINTS = [0, 100, 300, 500, 800];
const LINES_A_LEVEL = 10;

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
    level: 1 + Math.floor(lines / LINES_A_LEVEL),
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
  if (action.tag === 'Quit')
    return status === 'GameOver' ? state : { ...state, status: 'GameOver' };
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
    case 'None':
      return state;
  }
}
