// Writes a game of 2048, whose tiles slide, merge and appear, to out/2048.
import { mkdirSync, writeFileSync } from 'node:fs';
import { animatedSvg } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { play } from './game';
import { view } from './view';

const frames = play(7, 60).map(view);
const options = { width: 370, delay: 400, tween: 160 };

mkdirSync('out/2048', { recursive: true });
writeFileSync('out/2048/game.gif', gif(options).render(frames));
writeFileSync('out/2048/game.svg', animatedSvg(options).render(frames));
console.log('Wrote a GIF and an animated SVG to out/2048');
