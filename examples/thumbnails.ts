// Plays seeded games of Snake and writes a thumbnail of the last move of each.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { thumbnail } from 'sceneprint/png';
import { playSnake } from './bot';

const GAMES = 12;
const folder = resolve('out', 'thumbnails');
mkdirSync(folder, { recursive: true });

for (let seed = 1; seed <= GAMES; seed++) {
  const states = [...playSnake(seed)];
  const last = states[states.length - 1];
  const bytes = thumbnail(last, { width: 400 });
  writeFileSync(join(folder, `snake-${seed}.png`), bytes);
  console.log(
    `seed ${seed}: score ${last.score} in ${states.length - 1} moves, ${bytes.length} bytes`,
  );
}
console.log(`Wrote ${GAMES} thumbnails to ${folder}`);
