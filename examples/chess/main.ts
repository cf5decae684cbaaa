// Writes a thumbnail of a chess position, and a GIF of a game whose pieces slide, to out/chess.
import { mkdirSync, writeFileSync } from 'node:fs';
import { pixels, svg } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { loadSvg, png } from 'sceneprint/png';
import { OPERA_GAME, PUZZLE } from './opera';
import { pieces } from './pieces';
import { createView, positionsOf } from './view';

// Sprites are quicker to draw than outlines. With a set of SVG files, give each file to `loadSvg`.
const sprites = Object.entries(pieces).map(([name, piece]) => {
  const markup = svg().render(piece, { width: 100, height: 100 });
  return [name, [pixels(0, 0, 100, 100, loadSvg(markup, { width: 300 }))]];
});
const view = createView(Object.fromEntries(sprites));

mkdirSync('out/chess', { recursive: true });
for (const width of [128, 256, 600]) {
  writeFileSync(`out/chess/position-${width}.png`, png({ width }).render(view(PUZZLE)));
}
const frames = positionsOf(OPERA_GAME).map(view);
writeFileSync(
  'out/chess/game.gif',
  gif({ width: 400, delay: 700, tween: 200, hold: 3000 }).render(frames),
);
console.log('Wrote three thumbnails and a GIF to out/chess');
