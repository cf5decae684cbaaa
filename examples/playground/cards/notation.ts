// Reads what a chess player types. Its errors are for that player to read.
import { Chess } from 'chess.js';
import { positionsOf, type Position } from '../../chess/view';

const HOW = 'Write moves such as 1. e4 e5 2. Nf3, or paste a FEN.';

/** chess.js needs the side to move after the rows. It throws if the FEN is not valid. */
const positionOf = (fen: string): Position => ({
  fen: new Chess(/\s/.test(fen) ? fen.replace(/\s+/g, ' ') : `${fen} w`).fen(),
});

function movesOf(pgn: string): Position[] {
  try {
    return positionsOf(pgn);
  } catch (error) {
    const [, move] = /^Invalid move in PGN: (.*)/.exec((error as Error).message) ?? [];
    throw new Error(move ? `${move} is not a legal move here.` : HOW);
  }
}

const moveNumberOf = ({ fen }: Position): string => fen.split(' ')[5];

/** Every position of a game, from its moves; or the one position of a FEN. */
export function gameOf(typed: string): Position[] {
  const text = typed.trim();
  // Only a FEN starts with a row of pieces and a slash.
  if (/^\w+\//.test(text)) return [positionOf(text)];

  // A move number at the end is someone who is still typing.
  const [ending = '', coming = ''] = /(?:^|\s)(\d+)\.*$/.exec(text) ?? [];
  const pgn = text.slice(0, text.length - ending.length);
  const positions = movesOf(pgn);

  // chess.js skips any number, result or comment, so it reads `12345` as a game with no moves.
  const hasMoves = positions.length > 1;
  if (!hasMoves && pgn !== '' && !pgn.includes('[FEN ')) throw new Error(HOW);
  const [, first = '1'] = /^(\d+)\./.exec(pgn) ?? [];
  if (first !== '1') throw new Error(`A game starts with move 1, not ${first}.`);
  const next = moveNumberOf(positions.at(-1)!);
  if (!next.startsWith(coming))
    throw new Error(hasMoves ? `The next move is number ${next}.` : HOW);
  return positions;
}
