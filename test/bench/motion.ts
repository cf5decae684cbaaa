// Motion: sliding pieces against gifenc, the size of their SVG, the cost of rotating, and how `tween` grows.
import { animatedSvg, circle, fade, keyed, rect, rotate, sprite, translate } from 'sceneprint';
import { tween, type Scene } from 'sceneprint';
import { animatedWebp, apng, gif } from 'sceneprint/animate';
import { chessGame } from './chess-games';
import { QUICK_PEERS, SIDE } from './gif-peers';
import { median, race, report } from './race';
import { randomFrom } from './scenes';

const TIMING = { delay: 500, tween: 200, hold: 0 };
/** The option makes a step for each 20 ms. */
const STEPS = TIMING.tween / 20;
/** The start, and 20 moves by each side. */
const POSITIONS = 41;

const eased = (t: number) => t * t * (3 - 2 * t);

/** The frames that the option makes. The peer is given them ready, outside its time. */
const stepsOf = ([first, ...rest]: Scene[]) => [
  first,
  ...rest.flatMap((after, i) =>
    Array.from({ length: STEPS }, (_, step) =>
      tween(i > 0 ? rest[i - 1] : first, after, eased((step + 1) / STEPS)),
    ),
  ),
];

async function slidingChess() {
  const [gifenc] = QUICK_PEERS;
  const results = await race(
    [
      { name: 'sceneprint', run: ({ scenes }) => gif(TIMING).render(scenes) },
      { name: gifenc.name, run: ({ steps }) => gifenc.run(steps) },
    ],
    (round) => {
      const scenes = chessGame(round).slice(0, POSITIONS);
      return [{ scenes, steps: stepsOf(scenes) }];
    },
  );
  report(`GIF of a 20-move chess game with tween: 200, ${SIDE} px`, results);

  const game = chessGame(1);
  const [jumping, sliding] = [0, 200].map(
    (it) => animatedSvg({ ...TIMING, tween: it }).render(game).length,
  );
  console.log(
    `\nAnimated SVG of an 80-move chess game: ${(sliding / jumping).toFixed(2)}× the size of the one ` +
      `that jumps (${sliding} and ${jumping} bytes)`,
  );
}

const SHIP = sprite(
  -16,
  -16,
  ['...ww...', '...ww...', '..wbbw..', '..wbbw..', '.wwwwww.', 'wwrwwrww', 'wwrwwrww', 'w..yy..w'],
  { w: 'white', b: 'deepskyblue', r: 'crimson', y: 'gold' },
  4,
);

/** Ten frames of 30 sprites that move, and that may also rotate and fade. */
function fleet(seed: number, spins: boolean): Scene[] {
  const random = randomFrom(seed);
  const ship = (key: number) => {
    const [x, y, angle, opacity] = [random(), random(), random(), random()];
    const shown = spins ? fade(rotate(SHIP, 6 * angle), 0.3 + 0.7 * opacity) : SHIP;
    return keyed(key, translate(shown, 400 * x, 400 * y));
  };
  return Array.from({ length: 10 }, () => [
    rect(0, 0, 400, 400, '#101828'),
    ...Array.from({ length: 30 }, (_, key) => ship(key)).flat(),
  ]);
}

function rotatingSprites() {
  console.log('\nSprites that rotate and fade against those that only move, with tween: 200');
  for (const animator of [gif, apng, animatedWebp, animatedSvg]) {
    const time = (frames: Scene[]) => {
      const start = performance.now();
      animator(TIMING).render(frames);
      return performance.now() - start;
    };
    const laps = Array.from({ length: 7 }, (_, i) =>
      [false, true].map((it) => time(fleet(i + 1, it))),
    );
    const [moving, spinning] = [0, 1].map((i) => median(laps.map((lap) => lap[i])));
    console.log(
      `  ${animator.name.padEnd(14)}${(spinning / moving).toFixed(1)}×  (${moving.toFixed(1)} ms, ${spinning.toFixed(1)} ms)`,
    );
  }
}

/** Things of two shapes in a random order. Those of two seeds have nine keys in ten in common. */
function crowd(count: number, seed: number): Scene {
  const random = randomFrom(seed);
  const keys = Array.from({ length: count }, (_, i) => ({
    key: i % 10 ? i : `${seed} ${i}`,
    rank: random(),
  }));
  return keys
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ key }) => {
      const [x, y] = [400 * random(), 400 * random()];
      return keyed(key, [rect(x, y, 9, 9, seed % 2 ? 'red' : 'blue'), circle(x, y, 2, 'white')]);
    });
}

/** A lap is ten small jobs and one large, so that both sides go through as much data. */
function growth() {
  const time = (pairs: Scene[][]) => {
    const start = performance.now();
    for (const [before, after] of pairs) tween(before, after, 0.5);
    return (performance.now() - start) / pairs.length;
  };
  const [small, large] = [1000, 10_000].map((count) =>
    Array.from({ length: 10_000 / count }, (_, i) => [
      crowd(count, 2 * i + 1),
      crowd(count, 2 * i + 2),
    ]),
  );
  const laps = Array.from({ length: 21 }, () => [time(small), time(large)]);
  const [few, many] = [0, 1].map((i) => median(laps.map((lap) => lap[i])));
  console.log(
    `\ntween of 10,000 keys against 1,000: ${(many / few).toFixed(1)}× (${few.toFixed(2)} ms, ${many.toFixed(2)} ms)`,
  );
}

export async function motion() {
  await slidingChess();
  rotatingSprites();
  growth();
}
