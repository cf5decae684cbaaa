// Makes the still pictures of the examples in docs/pictures. The package ships them, so each is small.
import { writeFileSync } from 'node:fs';
import { pixels, type Scene } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { loadImage } from 'sceneprint/image';
import { jpeg } from 'sceneprint/jpeg';
import { png } from 'sceneprint/png';
import { avatar, fonts } from './card/assets';
import { SAMPLE } from './card/sample';
import { view as card } from './card/view';
import { PUZZLE } from './chess/opera';
import { view as chess } from './chess/view';
import { battle } from './hex/battle';
import { view as hex } from './hex/view';
import { players, theme } from './rank-card/assets';
import { leaderboard } from './rank-card/leaderboard';
import { view as rankCard } from './rank-card/view';
import { view as tiles } from './tiles/view';
import { world } from './tiles/world';

function save(name: string, file: Uint8Array): void {
  writeFileSync(new URL(`../docs/pictures/${name}`, import.meta.url), file);
  console.log(`docs/pictures/${name}: ${file.length} bytes`);
}

/** A PNG that went through a GIF's 256 colours. */
function smallPng(scene: Scene, width: number, scale = 1): Uint8Array {
  const image = loadImage(gif({ width }).render([scene]), { sampling: 'sharp' });
  return png({ scale }).render([pixels(0, 0, width, image.height, image)]);
}

save('chess.png', smallPng(chess(PUZZLE), 384));
save('tiles.png', smallPng(tiles(world), 288, 2));
save('hex.png', smallPng(hex(battle), 384));
save('card.png', png({ width: 540 }).render(card({ ...SAMPLE, avatar }, fonts)));
save('rank-card.jpg', jpeg({ width: 900, quality: 82 }).render(rankCard(players[0], theme)));
save('leaderboard.jpg', jpeg({ width: 690, quality: 82 }).render(leaderboard(players, theme)));
