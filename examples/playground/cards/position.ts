import { positionsOf, type Position } from '../../chess/view';

/** Reads a FEN, or moves from the start of a game. The error for a bad move is for a player to read. */
export function positionOf(typed: string): Position {
  const text = typed.trim().replace(/\s+/g, ' ');
  // Only a FEN starts with a row of pieces and a slash. chess.js needs the side to move after the rows.
  if (/^\w+\//.test(text)) return { fen: text.includes(' ') ? text : `${text} w` };
  try {
    // A move number at the end is someone who is still typing.
    return positionsOf(text.replace(/(^| )\d+\.*$/, '')).at(-1)!;
  } catch (error) {
    const [, move] = /^Invalid move in PGN: (.*)/.exec((error as Error).message) ?? [];
    throw new Error(
      move
        ? `${move} is not a legal move here.`
        : 'Write moves such as 1. e4 e5 2. Nf3, or paste a FEN.',
    );
  }
}
