// A chess position as a Scene. It runs on a server and in a browser alike.
import { Chess, SQUARES } from 'chess.js';
import { arrow, gradient, rect, text, translate, type Point, type Scene } from 'sceneprint';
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
  return translate([arrow(a.x, a.y, b.x, b.y, 18, '#e8590ccc')], SIDE / 2, SIDE / 2);
}

/** The pieces, with a red glow under a king in check. */
function army(game: Chess, set: PieceSet): Scene {
  const standing = game
    .board()
    .flat()
    .filter((piece) => piece !== null);
  return standing.flatMap(({ square, color, type }) => {
    const { x, y } = corner(square);
    const piece = translate(set[color + type], x, y);
    if (type !== 'k' || color !== game.turn() || !game.inCheck()) return piece;
    return [
      gradient(x, y, SIDE, SIDE, ['red', '#ff0000dd', '#ff000000'], { radial: true }),
      ...piece,
    ];
  });
}

export const createView =
  (set: PieceSet) =>
  ({ fen, lastMove, hint }: Position): Scene => [
    ...board,
    ...(lastMove ? highlight(lastMove) : []),
    ...army(new Chess(fen), set),
    ...(hint ? pointer(hint) : []),
  ];

export const view = createView(pieces);

/** Every position of a game, from before its first move. */
export function positionsOf(pgn: string): Position[] {
  const game = new Chess();
  game.loadPgn(pgn);
  const moves = game.history({ verbose: true });
  const first = { fen: moves.at(0)?.before ?? game.fen() };
  return [first, ...moves.map(({ after, from, to }) => ({ fen: after, lastMove: { from, to } }))];
}
