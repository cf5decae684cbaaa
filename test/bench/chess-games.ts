// Legal chess games from a seed, drawn with sprites as a site would draw them.
import { Chess, SQUARES } from 'chess.js';
import { keyed, pixels, rect, type Scene } from 'sceneprint';
import { loadImage } from 'sceneprint/image';
import { png } from 'sceneprint/png';
import { pieces } from '../../examples/chess/pieces';
import { positionsOf, type Position } from '../../examples/chess/view';
import { randomFrom } from './scenes';

const SIDE = 50;

const sprites = Object.fromEntries(
  Object.entries(pieces).map(([name, piece]) => [
    name,
    loadImage(png({ width: 160 }).render(piece, { width: 100, height: 100 })),
  ]),
);

function boxOf(square: string) {
  const index = SQUARES.indexOf(square as never);
  return [(index % 8) * SIDE, (index >> 3) * SIDE, SIDE, SIDE] as const;
}

const board = [
  rect(0, 0, 8 * SIDE, 8 * SIDE, '#efe6d2'),
  ...SQUARES.filter((_, i) => (i + (i >> 3)) % 2 === 1).map((it) => rect(...boxOf(it), '#7fa0a8')),
];

const view = ({ fen, lastMove, origins }: Position): Scene => [
  ...board,
  ...Object.values(lastMove ?? {}).map((square) => rect(...boxOf(square), '#ffd23f88')),
  ...new Chess(fen)
    .board()
    .flat()
    .filter((it) => it !== null)
    .flatMap(({ square, color, type }) =>
      keyed(origins?.[square] ?? square, [pixels(...boxOf(square), sprites[color + type])]),
    ),
];

/** The 161 positions of a game of 80 random moves by each side, on a board of 400 units. */
export function chessGame(seed: number): Scene[] {
  const random = randomFrom(seed);
  for (;;) {
    const game = new Chess();
    for (let moves = game.moves(), made = 1; moves.length > 0; moves = game.moves(), made++) {
      game.move(moves[Math.floor(random() * moves.length)]);
      if (made === 160) return positionsOf(game.pgn()).map(view);
    }
  }
}
