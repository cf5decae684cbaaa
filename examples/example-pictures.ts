// Makes the pictures of the chess, tile map and hex examples in docs/pictures.
import { writeFileSync } from 'node:fs';
import { GifReader } from 'omggif';
import { pixels, type Scene } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { png } from 'sceneprint/png';
import { PUZZLE } from './chess/opera';
import { view as chess } from './chess/view';
import { battle } from './hex/battle';
import { view as hex } from './hex/view';
import { view as tiles } from './tiles/view';
import { world } from './tiles/world';

/** The package ships these pictures, so each goes through a GIF's 256 colours to make it small. */
function save(name: string, scene: Scene, width: number, scale = 1): void {
  const reader = new GifReader(gif({ width }).render([scene]));
  const image = { width, height: reader.height, data: new Uint8Array(width * reader.height * 4) };
  reader.decodeAndBlitFrameRGBA(0, image.data);
  const bytes = png({ scale }).render([pixels(0, 0, width, image.height, image)]);
  writeFileSync(new URL(`../docs/pictures/${name}.png`, import.meta.url), bytes);
  console.log(`docs/pictures/${name}.png: ${bytes.length} bytes`);
}

save('chess', chess(PUZZLE), 384);
save('tiles', tiles(world), 288, 2);
save('hex', hex(battle), 384);
