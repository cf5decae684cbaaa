// One synchronous loop. Prints the peak of resident memory, in MB, before it, halfway and after it.
import { circle, rect, text, view, viewportOf, type Scene } from 'sceneprint';
import { apng, gif } from 'sceneprint/animate';
import * as battlesnake from 'sceneprint/battlesnake';
import { blocks } from 'sceneprint/blocks';
import { maze } from 'sceneprint/maze';
import { png, thumbnail } from 'sceneprint/png';
import { pong } from 'sceneprint/pong';
import { readFileSync } from 'node:fs';
import { playSnake } from '../../examples/bot';
import { playBlocks, playMaze, playPong } from '../../examples/bots';
import { EVERYDAY } from '../bench/everyday-scenes';
import { confetti, randomFrom } from '../bench/scenes';

const [job, count] = [process.argv[2], Number(process.argv[3])];
const random = randomFrom(1);
const peak = () => Math.round(process.resourceUsage().maxRSS / 1024);

function* forever<T>(play: (seed: number) => Iterable<T>): Generator<T> {
  for (let seed = 0; ; seed++) yield* play(seed);
}

const letters = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, i) => String.fromCodePoint(from + i)).filter((it) =>
    /\p{L}/u.test(it),
  );
const ALPHABETS = [
  letters(0x41, 0x7b),
  letters(0x41, 0x180),
  letters(0x386, 0x3cf),
  letters(0x400, 0x460),
];

function playerName(): string {
  const alphabet = ALPHABETS[Math.floor(random() * ALPHABETS.length)];
  const length = 3 + Math.floor(random() * 14);
  return Array.from({ length }, () => alphabet[Math.floor(random() * alphabet.length)]).join('');
}

const [{ frames }] = battlesnake.parseGames(
  readFileSync('fixtures/battlesnake/engine.json', 'utf8'),
);
const games = [
  [forever(playSnake), view],
  [forever(playBlocks), blocks.view],
  [forever(playPong), pong.view],
  [forever(playMaze), maze.view],
  [forever(() => frames), battlesnake.view],
] as [Generator<any>, (state: any) => Scene][];
const next = (i: number) => games[i % games.length][1](games[i % games.length][0].next().value);

let middle = 0;
function* turns(): Generator<number> {
  for (let i = 0; i < count; i++) {
    if (i === count >> 1) middle = peak();
    yield i;
  }
}
const eachTurn = (work: (i: number) => unknown) => () => {
  for (const i of turns()) work(i);
};
function* scenes(make: (i: number) => Scene) {
  for (const i of turns()) yield make(i);
}

const small = png({ width: 256 });
const JOBS: Record<string, () => unknown> = {
  snake: eachTurn((score) => thumbnail({ ...games[0][0].next().value, score }, { width: 256 })),
  names: eachTurn((i) => {
    const scene = next(i);
    const { width, height } = viewportOf(scene);
    small.render([...scene, text(width / 2, height - 10, playerName(), 'white', 20, 'center')]);
  }),
  everyday: eachTurn((i) => (i % 5 ? small : png()).render(EVERYDAY[i % EVERYDAY.length].scene(i))),
  unrepeated: eachTurn((i) => small.render(confetti(i, 60).slice(0, 150))),
  gif: () => gif().render(scenes(() => next(0))),
  apng: () => apng().render(scenes(() => next(0))),
  growing: () =>
    gif().render(
      scenes((i) => [
        rect(0, 0, 200, 200, 'navy'),
        circle(100, 100, 5 + ((i * 0.6180339) % 50), 'red'),
      ]),
    ),
};

const [start, began] = [peak(), performance.now()];
JOBS[job]();
console.log(
  JSON.stringify({
    start,
    middle,
    end: peak(),
    seconds: Math.round(performance.now() - began) / 1000,
  }),
);
