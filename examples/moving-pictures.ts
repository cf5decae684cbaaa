// Makes the moving pictures in docs/pictures. The package ships them, so each is short.
import { writeFileSync } from 'node:fs';
import { animatedSvg } from 'sceneprint';
import { play } from './2048/game';
import { view as tiles } from './2048/view';

function save(name: string, file: string | Uint8Array): void {
  writeFileSync(new URL(`../docs/pictures/${name}`, import.meta.url), file);
  console.log(`docs/pictures/${name}: ${file.length} bytes`);
}

const moves = play(7, 53).slice(40).map(tiles);
save('2048.svg', animatedSvg({ width: 222, delay: 550, tween: 220, hold: 600 }).render(moves));
