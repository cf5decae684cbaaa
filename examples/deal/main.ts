import { mkdirSync, writeFileSync } from 'node:fs';
import { gif } from 'sceneprint/animate';
import { frames } from './view';

mkdirSync('out/deal', { recursive: true });
writeFileSync('out/deal/deal.gif', gif({ delay: 300, tween: 300, hold: 2000 }).render(frames));
