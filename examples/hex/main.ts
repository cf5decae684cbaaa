// Writes the hex board at three sizes to out/hex.
import { mkdirSync, writeFileSync } from 'node:fs';
import { png } from 'sceneprint/png';
import { battle } from './battle';
import { view } from './view';

mkdirSync('out/hex', { recursive: true });
for (const width of [128, 256, 600]) {
  writeFileSync(`out/hex/board-${width}.png`, png({ width }).render(view(battle)));
}
console.log('Wrote three pictures to out/hex');
