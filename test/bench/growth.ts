// How time grows with ten times the shapes, or ten times the frames.
import { createCanvas } from '@napi-rs/canvas';
import * as s from 'sceneprint';
import { apng, gif } from 'sceneprint/animate';
import { png, rgba } from 'sceneprint/png';
import { median } from './race';
import { randomFrom, snakeGame } from './scenes';

const LAPS = 31;
const DOT = s.sprite(0, 0, ['ab', 'ba'], { a: 'red', b: 'blue' }).image;

/** All five kinds of shape in turn, on random cells. */
function mixed(count: number, seed: number): s.Scene {
  const random = randomFrom(seed);
  const shapes = Array.from({ length: count }, (_, i) => {
    const [x, y] = [random(), random()].map((it) => Math.floor(it * 39) * 10);
    return [
      s.rect(x, y, 9, 9, '#43a047'),
      s.circle(x + 5, y + 5, 4, '#e5393580'),
      s.line(x, y, x + 8, y + 8, 2, '#fdd835'),
      s.text(x, y + 9, String(i % 7), '#ffffff', 9),
      s.pixels(x, y, 8, 8, DOT),
    ][i % 5];
  });
  return [s.rect(0, 0, 400, 400, '#111111'), ...shapes];
}

/** A lap is ten small jobs and one large, so that both sides go through as much data. */
function compare<Job>(name: string, [small, large]: Job[][], work: (job: Job) => unknown): void {
  const time = (jobs: Job[]) => {
    const start = performance.now();
    for (const job of jobs) work(job);
    return (performance.now() - start) / jobs.length;
  };
  const laps = Array.from({ length: LAPS }, () => [time(small), time(large)]);
  const [few, many] = [0, 1].map((i) => median(laps.map((lap) => lap[i])));
  console.log(
    `  ${name.padEnd(20)}${(many / few).toFixed(1).padStart(5)}×  (${few.toFixed(2)} ms, ${many.toFixed(2)} ms)`,
  );
}

export function growth(): void {
  const ctx = createCanvas(400, 400).getContext('2d');
  const lowering = s.defineInterpreter({
    shapes: { Rect: () => 1, Text: () => 1 },
    combine: (it) => it.length,
  });
  const interpreters = {
    svg: s.svg(),
    ascii: s.ascii(),
    ansi: s.ansi(),
    png: png(),
    rgba: rgba(),
    lowering,
  };
  const scenes = [Array.from({ length: 10 }, (_, i) => mixed(2000, i)), [mixed(20_000, 10)]];
  console.log('\nTime for 20,000 shapes against 2,000');
  for (const [name, { render }] of Object.entries(interpreters))
    compare(name, scenes, (scene) => render(scene));
  compare('canvas', scenes, (scene) => [s.canvas(ctx).render(scene), ctx.getImageData(0, 0, 1, 1)]);
  // As two frames from a view: a tenth of the shapes have moved, and no object is shared.
  const nudged = (scene: s.Scene) => scene.flatMap((it, i) => s.translate([it], i % 10 ? 0 : 1, 0));
  const pairs = scenes.map((all) => all.map((scene) => [scene, nudged(scene)]));
  compare('diff', pairs, ([before, after]) => s.diff(before, after));

  const room = { x: 0, y: 0, w: 100, h: 100 };
  const blocks = scenes.map((all) => all.map((scene) => scene.map((shape) => [shape])));
  compare('boundsOf', scenes, s.boundsOf);
  compare('row', blocks, (each) => s.row(each, { gap: 2 }));
  compare('column', blocks, (each) => s.column(each, { gap: 2 }));
  compare('panel', scenes, (scene) => s.panel(scene, 'white', { padding: 8, radius: 8 }));
  compare('place', scenes, (scene) => s.place(scene, room));
  compare('label', scenes, (scene) => scene.map((_, i) => s.label(room, String(i), 'white')));

  const game = snakeGame(0);
  const films = [1000, 10_000].map((length) =>
    Array(10_000 / length).fill(Array.from({ length }, (_, i) => game[i % game.length])),
  );
  console.log('\nTime for 10,000 frames against 1,000, at 128 px');
  for (const animator of [gif, apng])
    compare(animator.name, films, (frames) => animator({ width: 128 }).render(frames));
}
