// Makes the moving pictures in docs/pictures. The package ships them, so each is short.
import { writeFileSync } from 'node:fs';
import { animatedSvg } from 'sceneprint';
import { play } from './2048/game';
import { view as board } from './2048/view';
import { frames as deal } from './deal/view';
import { cameraView } from './tiles/view';
import { walk } from './tiles/world';

function save(name: string, file: string): void {
  writeFileSync(new URL(`../docs/pictures/${name}`, import.meta.url), file);
  console.log(`docs/pictures/${name}: ${file.length} bytes`);
}

const moves = play(7, 53).slice(40).map(board);
save('2048.svg', animatedSvg({ width: 222, delay: 550, tween: 220, hold: 600 }).render(moves));
save('deal.svg', animatedSvg({ delay: 300, tween: 300, hold: 2000 }).render(deal));
const stops = walk.slice(2, 5).map(cameraView);
save('walk.svg', animatedSvg({ scale: 3, delay: 1000, tween: 900 }).render(stops));
