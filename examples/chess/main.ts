// Writes a thumbnail of a chess position, and a GIF of a whole game, to out/chess.
import { mkdirSync, writeFileSync } from 'node:fs';
import { gif } from 'sceneprint/animate';
import { png } from 'sceneprint/png';
import { OPERA_GAME } from './opera';
import { positionsOf, view } from './view';

const puzzle = view({
  fen: '4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16',
  lastMove: { from: 'f6', to: 'd7' },
  hint: { from: 'b3', to: 'b8' },
});

mkdirSync('out/chess', { recursive: true });
for (const width of [128, 256, 600]) {
  writeFileSync(`out/chess/position-${width}.png`, png({ width }).render(puzzle));
}
const frames = positionsOf(OPERA_GAME).map(view);
writeFileSync('out/chess/game.gif', gif({ width: 400, delay: 700, hold: 3000 }).render(frames));
console.log('Wrote three thumbnails and a GIF to out/chess');
