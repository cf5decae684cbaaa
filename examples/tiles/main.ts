// Writes the tile map at three sizes, and a GIF of a walk through it, to out/tiles.
import { mkdirSync, writeFileSync } from 'node:fs';
import { gif } from 'sceneprint/animate';
import { png } from 'sceneprint/png';
import { cameraView, view } from './view';
import { walk, world } from './world';

mkdirSync('out/tiles', { recursive: true });
for (const width of [128, 256, 600]) {
  writeFileSync(`out/tiles/map-${width}.png`, png({ width }).render(view(world)));
}
const animator = gif({ scale: 3, delay: 700, tween: 600 });
writeFileSync('out/tiles/walk.gif', animator.render(walk.map(cameraView)));
console.log('Wrote three pictures and a GIF to out/tiles');
