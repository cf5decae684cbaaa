// Writes the rank card and the leaderboard to out/rank-card, as JPEG, PNG and WebP.
import { mkdirSync, writeFileSync } from 'node:fs';
import { jpeg } from 'sceneprint/jpeg';
import { png } from 'sceneprint/png';
import { webp } from 'sceneprint/webp';
import { players, theme } from './assets';
import { leaderboard } from './leaderboard';
import { view } from './view';

const pictures = { card: view(players[0], theme), leaderboard: leaderboard(players, theme) };

mkdirSync('out/rank-card', { recursive: true });
for (const [name, scene] of Object.entries(pictures)) {
  for (const [ending, interpreter] of Object.entries({ jpg: jpeg(), png: png(), webp: webp() })) {
    const file = interpreter.render(scene);
    writeFileSync(`out/rank-card/${name}.${ending}`, file);
    console.log(`out/rank-card/${name}.${ending}: ${file.length} bytes`);
  }
}
