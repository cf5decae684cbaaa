// Reads what a chess player types. Its errors are for that player to read.
import { Chess } from 'chess.js';
import { positionsOf, type Position } from '../../chess/view';

const HOW = 'Write moves such as 1. e4 e5 2. Nf3, or paste a FEN.';

/** chess.js needs the side to move after the rows. It throws if the FEN is not valid. */
const positionOf = (fen: string): Position => ({
  fen: new Chess(/\s/.test(fen) ? fen.replace(/\s+/g, ' ') : `${fen} w`).fen(),
});

/** Word processors and web pages use other spaces, dashes and signs than PGN does. */
const toAscii = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/\p{DI}/gu, '')
    .replace(/[\p{Pd}−]/gu, '-')
    .replaceAll('⁄', '/')
    .replaceAll('×', 'x')
    .replace(
      /[♔-♟]/g,
      (piece) => ['K', 'Q', 'R', 'B', 'N', ''][(piece.charCodeAt(0) - 0x2654) % 6],
    );

/** A comment, which may still be open; an escaped line; a tag pair; a numeric annotation; e.p. */
const NOT_PLAYED = /\{[^}]*\}?|;.*|^%.*|\[\s*\w+\s*"(?:\\.|[^"\\])*"\s*\]|\$\d+|e\.p\./gm;
const RESULT = /^(1-0|0-1|1\/2-1\/2|\*)$/;
const MOVE_NUMBER = /^\d+\.*$/;
/** Dots that stand for White's move, and signs such as `!?` or `±` that judge a position. */
const PUNCTUATION = /^[.!?+\-=/±∓⩲⩱∞]+$/;
const MOVE = /^([a-hKQRBNP][a-h1-8xKQRBN=:-]+|O-O|O-O-O)[+#]*$/i;

/** The move numbers, moves and result of a PGN's main line. */
function mainLine(pgn: string): string[] {
  const tokens = pgn.replace(NOT_PLAYED, ' ').match(/[()]|\d+\.+|[^\s()]+/g) ?? [];
  const words: string[] = [];
  let variations = 0;
  for (const token of tokens) {
    if (token === '(') variations++;
    else if (token === ')' && variations > 0) variations--;
    else if (variations === 0 && !PUNCTUATION.test(token)) words.push(token);
  }
  return words;
}

function playMove(game: Chess, word: string): void {
  const move = word.replace(/[!?]+$/, '').replace(/^0-0(-0)?/, (it) => it.replaceAll('0', 'O'));
  if (!MOVE.test(move)) throw new Error(HOW);
  try {
    game.move(move);
  } catch {
    const number = `${game.moveNumber()}${game.turn() === 'w' ? '.' : '...'}`;
    throw new Error(`${number} ${move} is not a legal move.`);
  }
}

/** Every position of a game, from its moves; or the one position of a FEN. */
export function gameOf(typed: string): Position[] {
  const text = toAscii(typed).trim();
  // Only a FEN starts with a row of pieces and a slash.
  if (/^\w+\//.test(text)) return [positionOf(text)];

  const fen = /\[\s*FEN\s*"(.*?)"/i.exec(text)?.[1];
  const game = new Chess(fen);
  const words = mainLine(text);
  // A move number at the end is someone who is still typing.
  const coming = MOVE_NUMBER.test(words.at(-1) ?? '') ? words.pop()!.replaceAll('.', '') : '';
  const moves = words.filter((word) => !MOVE_NUMBER.test(word));
  if (RESULT.test(moves.at(-1) ?? '')) moves.pop();
  if (moves.some((move) => RESULT.test(move))) throw new Error('Paste one game at a time.');
  if (moves.length === 0 && words.length > 0 && !fen) throw new Error(HOW);

  const first = MOVE_NUMBER.test(words[0] ?? '') ? parseInt(words[0]) : 1;
  if (first !== 1 && !fen) throw new Error(`A game starts with move 1, not ${first}.`);
  for (const move of moves) playMove(game, move);
  const next = String(game.moveNumber());
  if (!next.startsWith(coming)) {
    throw new Error(moves.length > 0 ? `The next move is number ${next}.` : HOW);
  }
  return positionsOf(game.pgn());
}
