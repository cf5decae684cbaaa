// Game boards and plain shapes as PNG.
import type { Scene } from 'sceneprint';
import { blocks } from 'sceneprint/blocks';
import { maze } from 'sceneprint/maze';
import { png } from 'sceneprint/png';
import { pong } from 'sceneprint/pong';
import { playBlocks, playMaze, playPong } from '../../examples/bots';
import { pngPeers } from './peers';
import { race, report } from './race';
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

const SNAKE_WIDTHS = [128, 256, 400, 1200];
const boardsFor = (width: number) => (round: number) => snakeBoards(round, width > 400 ? 24 : 80);

const ours = (width: number, crisp = false) => ({
  name: 'sceneprint',
  run: (scene: Scene) => png({ width, crisp }).render(scene),
});

async function stills(title: string, width: number, scenes: (round: number) => Scene[]) {
  report(`${title}, ${width} px`, await race([ours(width), ...pngPeers(width)], scenes));
}

export async function snake() {
  for (const width of SNAKE_WIDTHS) await stills('Snake', width, boardsFor(width));
}

/** `crisp` is how @takumi-rs/core draws. Every runner gets boxes that are snapped already. */
export async function crisp() {
  for (const width of SNAKE_WIDTHS) {
    const runners = [ours(width, true), takumi(width), ...pngPeers(width)];
    const jobs = (round: number) => boardsFor(width)(round).map((scene) => snapped(scene, width));
    report(`Snake with crisp, ${width} px`, await race(runners, jobs));
  }
}

export async function games() {
  await stills('Falling blocks', 256, moments(playBlocks, blocks.view));
  await stills('Pong', 256, moments(playPong, pong.view));
  await stills('Maze chase', 256, moments(playMaze, maze.view));
}

export async function shapes() {
  const [small, large] = [60, 400].map((spread) => (seed: number) => confetti(seed, spread));
  for (const width of [256, 400]) await stills('200 circles and hexagons', width, each(30, tokens));
  await stills('100 small circles at fractions of a pixel', 400, each(30, bubbles));
  await stills('160×144 framebuffer', 640, each(20, framebuffer));
  await stills('500 small random polygons', 400, each(8, small));
  await stills('500 large random polygons', 400, each(4, large));
}
