// Writes the tile map at three sizes to out/tiles.
import { mkdirSync, writeFileSync } from 'node:fs';
import { png } from 'sceneprint/png';
import { world } from './world';
import { view } from './view';

mkdirSync('out/tiles', { recursive: true });
for (const width of [128, 256, 600]) {
  writeFileSync(`out/tiles/map-${width}.png`, png({ width }).render(view(world)));
}
console.log('Wrote three pictures to out/tiles');
