// Makes the moving pictures of the docs. Run it with `npx tsx examples/moving-snake.ts`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { animatedSvg, view } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { playSnake } from './bot';

const scenes = [...playSnake(3, { width: 12, height: 12 })].slice(0, 80).map(view);
const timing = { delay: 90, hold: 600 };

mkdirSync('docs/pictures', { recursive: true });
writeFileSync('docs/pictures/snake.gif', gif(timing).render(scenes));
writeFileSync('docs/pictures/snake.svg', animatedSvg(timing).render(scenes));
