// Legal chess games from a seed, drawn with sprites as a site would draw them.
import { Chess, SQUARES } from 'chess.js';
import { pixels, rect, type Scene } from 'sceneprint';
import { loadImage } from 'sceneprint/image';
import { png } from 'sceneprint/png';
import { pieces } from '../../examples/chess/pieces';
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

const view = (game: Chess, lastMove: string[]): Scene => [
  ...board,
  ...lastMove.map((square) => rect(...boxOf(square), '#ffd23f88')),
  ...game
    .board()
    .flat()
    .flatMap((it) => (it ? [pixels(...boxOf(it.square), sprites[it.color + it.type])] : [])),
];

/** The 161 positions of a game of 80 random moves by each side, on a board of 400 units. */
export function chessGame(seed: number): Scene[] {
  const random = randomFrom(seed);
  for (;;) {
    const game = new Chess();
    const scenes = [view(game, [])];
    for (let moves = game.moves(); moves.length > 0; moves = game.moves()) {
      const { from, to } = game.move(moves[Math.floor(random() * moves.length)]);
      if (scenes.push(view(game, [from, to])) === 161) return scenes;
    }
  }
}
