// A chess position as a Scene. It runs on a server and in a browser alike.
import { Chess, SQUARES, type Move as PlayedMove } from 'chess.js';
import { arrow, gradient, keyed, rect, text, translate, type Point, type Scene } from 'sceneprint';
import { pieces, type PieceSet } from './pieces';

export interface Move {
  readonly from: string;
  readonly to: string;
}

export interface Position {
  readonly fen: string;
  readonly lastMove?: Move;
  /** A move to point out with an arrow. */
  readonly hint?: Move;
  /** By the squares that pieces have moved to: the square on which each began the game. */
  readonly origins?: Readonly<Record<string, string>>;
}

const SIDE = 100;
const FILES = 'abcdefgh';
const SHADES = ['#efe6d2', '#7fa0a8'];

/** The top left corner of a square such as `e4`. */
const corner = (square: string): Point => ({
  x: FILES.indexOf(square[0]) * SIDE,
  y: (8 - Number(square[1])) * SIDE,
});

/** The light squares are the background. Each label has the colour that its square has not. */
const board: Scene = [
  rect(0, 0, 8 * SIDE, 8 * SIDE, SHADES[0]),
  ...SQUARES.map(corner)
    .filter(({ x, y }) => (x + y) % (2 * SIDE) !== 0)
    .map(({ x, y }) => rect(x, y, SIDE, SIDE, SHADES[1])),
  ...[...FILES].flatMap((file, i) => [
    text(i * SIDE + 96, 8 * SIDE - 4, file, SHADES[i % 2], 17, 'right'),
    text(4, i * SIDE + 18, String(8 - i), SHADES[(i + 1) % 2], 17),
  ]),
];

const highlight = ({ from, to }: Move): Scene =>
  [from, to].map(corner).map(({ x, y }) => rect(x, y, SIDE, SIDE, '#ffd23f88'));

function pointer({ from, to }: Move): Scene {
  const [a, b] = [corner(from), corner(to)];
  return translate(arrow(a.x, a.y, b.x, b.y, 18, '#e8590ccc'), SIDE / 2, SIDE / 2);
}

/** A red glow, for under a king in check. */
function alarm(game: Chess): Scene {
  if (!game.inCheck()) return [];
  const { x, y } = corner(game.findPiece({ type: 'k', color: game.turn() })[0]);
  return [gradient(x, y, SIDE, SIDE, ['red', '#ff0000dd', '#ff000000'], { radial: true })];
}

/** Each piece is keyed by the square on which it began, so that `tween` slides it. */
function army(game: Chess, set: PieceSet, { lastMove, origins }: Position): Scene {
  const standing = game
    .board()
    .flat()
    .filter((piece) => piece !== null);
  // The piece that has just moved comes last, so that it passes over the others.
  standing.sort((a, b) => Number(a.square === lastMove?.to) - Number(b.square === lastMove?.to));
  return standing.flatMap(({ square, color, type }) => {
    const { x, y } = corner(square);
    return keyed(origins?.[square] ?? square, translate(set[color + type], x, y));
  });
}

export const createView =
  (set: PieceSet) =>
  (position: Position): Scene => {
    const { fen, lastMove, hint } = position;
    const game = new Chess(fen);
    return [
      ...board,
      ...(lastMove ? highlight(lastMove) : []),
      ...alarm(game),
      ...army(game, set, position),
      ...(hint ? pointer(hint) : []),
    ];
  };

export const view = createView(pieces);

/** What a move shifts: its own piece, and in castling the rook too. A captured piece just fades. */
function shiftsOf(move: PlayedMove): Move[] {
  const rank = move.from[1];
  if (move.isKingsideCastle()) return [move, { from: `h${rank}`, to: `f${rank}` }];
  if (move.isQueensideCastle()) return [move, { from: `a${rank}`, to: `d${rank}` }];
  return [move];
}

/** Every position of a game, from before its first move. */
export function positionsOf(pgn: string): Position[] {
  const game = new Chess();
  game.loadPgn(pgn);
  const moves = game.history({ verbose: true });
  const positions: Position[] = [{ fen: moves.at(0)?.before ?? game.fen() }];
  for (const move of moves) {
    const origins = { ...positions.at(-1)?.origins };
    for (const { from, to } of shiftsOf(move)) origins[to] = origins[from] ?? from;
    positions.push({ fen: move.after, lastMove: { from: move.from, to: move.to }, origins });
  }
  return positions;
}
