// Draws docs/gallery.png: a moment from each game, on one sheet.
import { writeFileSync } from 'node:fs';
import { rect, scale, tile, translate, view, viewportOf, type Point, type Scene } from 'sceneprint';
import * as battlesnake from 'sceneprint/battlesnake';
import { blocks } from 'sceneprint/blocks';
import { maze } from 'sceneprint/maze';
import { png } from 'sceneprint/png';
import { pong } from 'sceneprint/pong';
import { playSnake } from './bot';
import { playBlocks, playMaze, playPong } from './bots';
import { start } from './playground/dots/machine';
import { TRANSITIONS } from './playground/dots/transitions';
import * as dots from './playground/dots/view';

function first<State>(states: Iterable<State>, wanted: (state: State) => boolean): State {
  for (const state of states) if (wanted(state)) return state;
  throw new Error('The game ended before the moment to draw.');
}

/** A snake from its head's cell and the steps to its tail: up, down, left or right. */
function contestant(name: string, color: string, head: Point, steps: string): battlesnake.Snake {
  const body = [head];
  for (const step of steps) {
    const { x, y } = body[body.length - 1];
    body.push({
      x: x + +(step === 'r') - +(step === 'l'),
      y: y + +(step === 'd') - +(step === 'u'),
    });
  }
  return { id: name, name, color, health: 90, body, death: null };
}

const arena = battlesnake.view({
  turn: 87,
  width: 11,
  height: 11,
  food: [
    { x: 5, y: 5 },
    { x: 9, y: 1 },
    { x: 1, y: 9 },
  ],
  hazards: Array.from({ length: 11 }, (_, y) => ({ x: 0, y })),
  snakes: [
    contestant('blue', '#3e8ff0', { x: 3, y: 5 }, 'lluuuurrrddrr'),
    contestant('amber', '#f0a030', { x: 7, y: 3 }, 'ddrrddddll'),
    contestant('pink', '#e0569b', { x: 3, y: 9 }, 'rruull'),
  ],
});

const COLORS = ['yellow', 'red', 'blue'] as const;
const scattered = Array.from({ length: 14 }, (_, i) => {
  const [distance, angle] = [44 * Math.sqrt(i + 0.5), 2.4 * i];
  const [x, y] = [240 + 1.2 * distance * Math.cos(angle), 200 + distance * Math.sin(angle)];
  return { x, y, r: 28, color: COLORS[i % 3] };
});

const [GAP, PAPER] = [12, '#2b2f3a'];

/** Scenes side by side, each scaled to one width. */
const row = (width: number, scenes: readonly Scene[]): Scene =>
  tile(
    scenes.map((scene) => scale(scene, width / viewportOf(scene).width)),
    { columns: scenes.length, gap: GAP },
  );

const top = row(300, [
  view(first(playSnake(4), ({ score }) => score === 24)),
  blocks.view(first(playBlocks(1), ({ lines, piece }) => lines >= 12 && piece?.y === 4)),
  arena,
  dots.view({ ...start(TRANSITIONS, 1), prompt: 'Press any red dot' }, scattered),
]);
const bottom = row(612, [
  pong.view(first(playPong(3), ({ scores, ball }) => scores[0] + scores[1] >= 3 && ball.x > 400)),
  maze.view(first(playMaze(1), ({ ticks }) => ticks === 16)),
]);

const { width, height: split } = viewportOf(top);
const sheet = [
  rect(0, 0, width, split - GAP + viewportOf(bottom).height, PAPER),
  ...top,
  ...translate(bottom, 0, split - GAP),
];

writeFileSync('docs/gallery.png', png().render(sheet));
console.log('Wrote docs/gallery.png');
