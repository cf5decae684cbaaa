// `npm run bench` runs every benchmark; `npm run bench -- snake card` runs the ones named.
import { cpus } from 'node:os';
import type { Scene } from 'sceneprint';
import { blocks } from 'sceneprint/blocks';
import { maze } from 'sceneprint/maze';
import { png } from 'sceneprint/png';
import { pong } from 'sceneprint/pong';
import { playBlocks, playMaze, playPong } from '../../examples/bots';
import { animation } from './animation';
import { artwork } from './artwork';
import { card } from './card';
import { firstThumbnail } from './first-thumbnail';
import { growth } from './growth';
import { pngPeers } from './peers';
import { race, report, ROUNDS } from './race';
import {
  bubbles,
  confetti,
  each,
  framebuffer,
  moments,
  snakeBoards,
  snapped,
  tokens,
} from './scenes';
import { takumi } from './takumi';

async function stills(title: string, width: number, scenes: (round: number) => Scene[]) {
  const ours = { name: 'sceneprint', run: (scene: Scene) => png({ width }).render(scene) };
  report(`${title}, ${width} px`, await race([ours, ...pngPeers(width)], scenes));
}

/** With `crisp`, which is how @takumi-rs/core draws. The other peers get boxes that are snapped too. */
async function crispSnake(width: number, scenes: (round: number) => Scene[]) {
  const options = { width, crisp: true };
  const ours = { name: 'sceneprint', run: (scene: Scene) => png(options).render(scene) };
  const runners = [ours, takumi(width), ...pngPeers(width)];
  const jobs = (round: number) => scenes(round).map((scene) => snapped(scene, width));
  report(`Snake with crisp, ${width} px`, await race(runners, jobs));
}

const BENCHMARKS: Record<string, () => Promise<void> | void> = {
  async snake() {
    for (const width of [128, 256, 400]) await stills('Snake', width, snakeBoards);
    await stills('Snake', 1200, (round) => snakeBoards(round, 24));
  },
  async crisp() {
    for (const width of [128, 256, 400]) await crispSnake(width, snakeBoards);
    await crispSnake(1200, (round) => snakeBoards(round, 24));
  },
  async games() {
    await stills('Falling blocks', 256, moments(playBlocks, blocks.view));
    await stills('Pong', 256, moments(playPong, pong.view));
    await stills('Maze chase', 256, moments(playMaze, maze.view));
  },
  async shapes() {
    for (const width of [256, 400])
      await stills('200 circles and hexagons', width, each(30, tokens));
    await stills('100 small circles at fractions of a pixel', 400, each(30, bubbles));
    await stills('160×144 framebuffer', 640, each(20, framebuffer));
    await stills(
      '500 small random polygons',
      400,
      each(8, (seed) => confetti(seed, 60)),
    );
    await stills(
      '500 large random polygons',
      400,
      each(4, (seed) => confetti(seed, 400)),
    );
  },
  artwork,
  card,
  animation,
  start: firstThumbnail,
  growth,
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !(name in BENCHMARKS));
if (unknown)
  throw new Error(`No benchmark "${unknown}". There are: ${Object.keys(BENCHMARKS).join(', ')}.`);
console.log(`Node ${process.version}, ${cpus()[0].model}; medians of ${ROUNDS} rounds`);
for (const name of named.length > 0 ? named : Object.keys(BENCHMARKS)) await BENCHMARKS[name]();
