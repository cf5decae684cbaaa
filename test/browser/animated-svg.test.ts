// Animated SVGs and GIFs as Chromium plays them.
import { readFileSync } from 'node:fs';
import type { Browser, Page } from 'playwright-core';
import {
  animatedSvg,
  circle,
  clip,
  fade,
  group,
  keyed,
  pixels,
  polygon,
  rect,
  regularPolygon,
  rotate,
  roundRect,
  scale,
  shadow,
  svg,
  text,
  translate,
  tween,
  view,
  type Scene,
} from 'sceneprint';
import { gif } from 'sceneprint/animate';
import * as battlesnake from 'sceneprint/battlesnake';
import { blocks } from 'sceneprint/blocks';
import { maze } from 'sceneprint/maze';
import { pong } from 'sceneprint/pong';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { playSnake } from '../../examples/bot';
import { playBlocks, playMaze, playPong } from '../../examples/bots';
import { OPERA_GAME } from '../../examples/chess/opera';
import * as chess from '../../examples/chess/view';
import { chessGame } from '../bench/chess-games';
import { launchChromium } from '../support/chromium';
import { decodePng, pixelAt } from '../support/decode';
import { MOTIONS } from '../support/motions';
import { distance } from '../support/reference';

const SIDE = 160;
const SIZE = { width: SIDE, height: SIDE };
const COLUMNS = 6;

let browser: Browser;
let page: Page;
beforeAll(async () => {
  browser = await launchChromium();
  page = await browser.newPage({ viewport: { width: COLUMNS * SIDE, height: SIDE } });
});
afterAll(() => browser.close());

const open = (on: Page, pictures: string[]) =>
  on.setContent(`<body style="margin:0;display:flex;background:#0ff">${pictures.join('')}</body>`);
const look = async (on: Page) => decodePng(await on.screenshot());

/** Shows documents side by side in one page, each sought to its own time. */
async function sought(documents: string[], times: number[]) {
  await open(page, documents);
  await page.evaluate((all) => {
    document.querySelectorAll('body > svg').forEach((root, i) => {
      for (const animation of root.getAnimations({ subtree: true })) {
        animation.pause();
        animation.currentTime = all[i];
      }
    });
  }, times);
  return look(page);
}

/** Checks that at each time, the animation looks as `svg` draws the scene beside it. */
async function expectShows(markup: string, moments: [time: number, scene: Scene][], viewport?) {
  const [times, scenes] = [moments.map(([time]) => time), moments.map(([, scene]) => scene)];
  const played = await sought(Array(times.length).fill(markup), times);
  const stills = scenes.map((scene) => svg(SIZE).render(scene, viewport));
  // Chromium rounds a few pixels of edges differently from one run to the next, by up to 3.
  expect(distance(played, await sought(stills, [])).worst).toBeLessThanOrEqual(4);
}

const [{ frames: turns }] = battlesnake.parseGames(
  readFileSync('fixtures/battlesnake/export.jsonl', 'utf8'),
);

const GAMES: Record<string, () => Scene[]> = {
  Snake: () => [...playSnake(10)].slice(-300).map(view),
  Blocks: () => [...playBlocks(1)].slice(-150).map(blocks.view),
  Pong: () => [...playPong(1)].slice(-150).map(pong.view),
  Maze: () => [...playMaze(1)].slice(0, 100).map(maze.view),
  Battlesnake: () => turns.map(battlesnake.createView({ scoreboard: true })),
  'chess in outlines': () => chess.positionsOf(OPERA_GAME).map(chess.view),
  'chess in sprites': () => chessGame(1).slice(0, 40),
};

test.each(Object.keys(GAMES))('%s, sought to a frame, shows what svg shows', async (game) => {
  const scenes = GAMES[game]();
  // The first and the last instant of a frame must both show it.
  const moments = Array.from({ length: COLUMNS }, (_, i): [number, Scene] => {
    const frame = Math.round((i * (scenes.length - 1)) / (COLUMNS - 1));
    return [frame * 70 + (i % 2 === 0 ? 0 : 69.9), scenes[frame]];
  });
  await expectShows(animatedSvg({ ...SIZE, delay: 70 }).render(scenes), moments);
});

test('shapes that swap places in the order, overhang and cover images are drawn in order', async () => {
  const data = Uint8Array.of(255, 0, 255, 255, 0, 0, 0, 128);
  const [a, b] = [circle(30, 20, 35, '#ff000099'), rect(20, -10, 50, 40, 'blue')];
  const c = pixels(10, 10, 60, 20, { width: 2, height: 1, data });
  const scenes = [[a, b, c], [c, b, a], [b, a, b], [], [rect(0, 0, 80, 40, 'gold'), c], [a, c, b]];
  const viewport = { width: 80, height: 40 };
  const moments = scenes.map((scene, i): [number, Scene] => [i * 100, scene]);
  await expectShows(animatedSvg(SIZE).render(scenes, viewport), moments, viewport);
});

/** Six times of an animation, and of `tween`. The second scene comes at 1,000 ms, and is reached in 400. */
async function playedAndTweened([before, after, ...rest]: Scene[], options = {}) {
  const markup = animatedSvg({ ...SIZE, delay: 1000, tween: 400, ...options }).render([
    before,
    after,
    ...rest,
  ]);
  const times = [999, 1040, 1100, 1200, 1330, 1400];
  const played = await sought(Array(COLUMNS).fill(markup), times);
  const stills = times.map((time) => {
    const t = Math.min(1, Math.max(0, (time - 1000) / 400));
    return svg({ ...SIZE, ...options }).render(tween(before, after, t * t * (3 - 2 * t)));
  });
  return [played, await sought(stills, [])] as const;
}

async function expectMoves(scenes: Scene[], options = {}) {
  // A transformed edge is anti-aliased a little differently.
  const { mean, worst } = distance(...(await playedAndTweened(scenes, options)));
  expect(mean).toBeLessThan(0.05);
  expect(worst).toBeLessThan(96);
}

const FIELD = rect(0, 0, 100, 70, '#ffffff');
const IMAGE = {
  width: 2,
  height: 1,
  data: Uint8Array.of(255, 0, 255, 255, 0, 0, 0, 128),
  sampling: 'smooth',
} as const;
const star = (x: number, r: number, color: string) => regularPolygon(x, 35, r, 9, color);
const MOVES: Record<string, [before: Scene, after: Scene]> = {
  'a Rect that grows and blends': [
    [rect(5, 5, 10, 40, 'red')],
    [rect(50, 20, 40, 10, '#0000ff80')],
  ],
  'a Rect that shrinks to nothing': [[rect(5, 5, 80, 40, 'red')], [rect(50, 20, 0, 10, 'red')]],
  'a Circle from nothing': [[circle(5, 5, 0, 'transparent')], [circle(60, 40, 25, 'teal')]],
  'a Polygon from outside, over the padding': [[star(-40, 45, 'red')], [star(70, 20, 'blue')]],
  'a Polygon that leaves the picture': [[star(30, 20, 'red')], [star(150, 20, 'red')]],
  'a Text': [[text(5, 30, 'Go', 'red', 20)], [text(40, 60, 'Go', 'blue', 30)]],
  'an image': [[pixels(5, 5, 20, 30, IMAGE)], [pixels(40, 30, 50, 20, IMAGE)]],
  'shapes that do not correspond': [
    [rect(5, 5, 40, 10, 'red')],
    [circle(70, 40, 20, 'blue'), star(70, 9, 'gold')],
  ],
  'shapes that fade in': [[], [circle(40, 35, 25, 'blue'), star(60, 25, '#ff000099')]],
  'an image that was faded': [
    fade([pixels(5, 5, 20, 30, IMAGE)], 0.1),
    fade([pixels(40, 30, 50, 20, IMAGE)], 0.8),
  ],
  'an image that ends unseen': [
    [pixels(5, 5, 20, 30, IMAGE)],
    fade([pixels(60, 5, 20, 30, IMAGE)], 0),
  ],
  'an image that was turned and clipped': [10, 60].map((x) =>
    clip(rotate([pixels(x, 10, 30, 30, IMAGE)], 0.5), circle(x + 15, 25, 16, 'red')),
  ) as [Scene, Scene],
  'a shadow': [5, 55].map((x) => shadow([roundRect(x, 20, 30, 20, 5, 'red')], { y: 4 })) as [
    Scene,
    Scene,
  ],
  'a round bar that empties': [
    [roundRect(5, 5, 90, 12, 6, 'red')],
    [roundRect(5, 5, 14, 12, 6, 'blue')],
  ],
  'images that fade out': [fade(rotate([pixels(30, 5, 50, 30, IMAGE)], 0.3), 0.7), []],
};

test.each(Object.keys(MOVES))('with tween, CSS moves %s as tween does', (name) => {
  const fence = rect(45, 0, 4, 70, 'black');
  const [before, after] = MOVES[name].map((shapes) => [FIELD, ...keyed(name, shapes), fence]);
  return expectMoves([before, after, before], { background: 'gray' });
});

/** The means of blocks of 4×4 pixels. They show a thing that is out of place, but not a softer edge. */
function coarse({ width, height, data }) {
  const sums = new Float64Array((width * height) / 4);
  data.forEach((level: number, i: number) => {
    const [x, y] = [(i >> 2) % width, Math.floor((i >> 2) / width)];
    sums[((y >> 2) * (width / 4) + (x >> 2)) * 4 + (i & 3)] += level / 16;
  });
  return { data: sums };
}

// Chromium resamples some groups of a paused animation. One pixel out of place would give up to 64.
test.each(MOTIONS)('with tween, CSS shows %s as tween does', async (_, at) => {
  const [played, tweened] = await playedAndTweened([at(0), at(1), at(0)]);
  const { mean, worst } = distance(coarse(played), coarse(tweened));
  expect(mean).toBeLessThan(0.12);
  expect(worst).toBeLessThan(32);
});

const square = (x: number, y: number, draw) => draw(x * 20, y * 20, 20, 20);
const DARK = { width: 1, height: 1, data: Uint8Array.of(0, 0, 0, 255) };
const CELLS: Record<string, (x: number, y: number) => Scene> = {
  Rects: (x, y) => [square(x, y, (...box: [0, 0, 0, 0]) => rect(...box, 'black'))],
  images: (x, y) => [square(x, y, (...box: [0, 0, 0, 0]) => pixels(...box, DARK))],
  'Groups of one Rect': (x, y) => translate(group(rect(0, 0, 20, 20, 'black')), x * 20, y * 20),
  triangles: (x, y) =>
    [0, 20]
      .map((it) =>
        polygon(
          [
            { x: 0, y: 20 },
            { x: 20, y: 0 },
            { x: it, y: it },
          ],
          'black',
        ),
      )
      .flatMap((it) => translate(it, x * 20, y * 20)),
};

describe.each(Object.keys(CELLS))('a moving map of %s', (kind) => {
  const cells = Array.from({ length: 225 }, (_, i) =>
    CELLS[kind]((i % 15) - 5, Math.floor(i / 15) - 5),
  ).flat();
  const world = keyed('world', group(cells));
  test.each([
    ['slides', translate(world, -7, -11)],
    ['zooms', scale(world, 1.3)],
    ['rotates', rotate(world, 0.3, { x: 50, y: 35 })],
  ])('shows no seam as it %s', async (_, after) => {
    const frames = [world, after].map((it) => [FIELD, ...it]);
    const markup = animatedSvg({ width: SIDE, tween: 100 }).render(frames);
    const shown = await sought(Array(3).fill(markup), [130, 150, 170]);
    const reds = Array.from(
      { length: 3 * SIDE * 110 },
      (__, i) => pixelAt(shown, i % (3 * SIDE), Math.floor(i / (3 * SIDE)))[0],
    );
    expect(reds.reduce((a, b) => Math.max(a, b))).toBeLessThanOrEqual(8);
  });
});

test('with tween, CSS slides a capture of the chess example', () =>
  expectMoves(chess.positionsOf(OPERA_GAME).slice(6, 12).map(chess.view)));

test('cells that move together show no seam on the way', async () => {
  const block = (by: number) =>
    [0, 1, 2, 3].map((i) => rect(by + 30 * (i % 2), by + 30 * (i >> 1), 30, 30, 'black'));
  const frames = [0, 7].map((by) => [FIELD, ...keyed('block', block(by))]);
  const markup = animatedSvg({ width: SIDE, tween: 100 }).render(frames);
  const shown = await sought(Array(3).fill(markup), [130, 150, 200]);
  for (let i = 0; i < 3; i++) {
    const diagonal = Array.from(
      { length: 70 },
      (_, at) => pixelAt(shown, i * SIDE + 15 + at, 15 + at)[0],
    );
    expect(Math.max(...diagonal)).toBeLessThanOrEqual(2);
  }
});

test('a tween as long as its frame ends where the next starts, and a thing may come back', async () => {
  const at = (x: number) => [FIELD, ...keyed('a', [rect(x, 0, 10, 10, 'red')])];
  const markup = animatedSvg({ ...SIZE, tween: 500, hold: 0, loop: false }).render([
    at(0),
    at(40),
    at(80),
    [FIELD],
    at(80),
  ]);
  await expectShows(markup, [
    [150, at(20)],
    [200, at(40)],
    [250, at(60)],
    [350, tween(at(80), [FIELD], 0.5)],
    [400, [FIELD]],
    [900, at(80)],
  ]);
});

const [RED, LIME, BLUE] = ['red', 'lime', 'blue'].map((color) => [rect(0, 0, 1, 1, color)]);
const TIMED = [RED, { scene: LIME, delay: 500 }, BLUE];

test.each([
  [
    {},
    [
      [99, RED],
      [100, LIME],
      [599, LIME],
      [600, BLUE],
      [1699, BLUE],
      [171_700, RED],
    ],
  ],
  [
    { hold: 0, delay: 50 },
    [
      [50, LIME],
      [599, BLUE],
      [600, RED],
    ],
  ],
  [
    { loop: false },
    [
      [0, RED],
      [1700, BLUE],
      [1850, BLUE],
    ],
  ],
  [
    { loop: 2 },
    [
      [1700, RED],
      [1850, LIME],
      [3400, BLUE],
      [3550, BLUE],
    ],
  ],
])('it keeps time with %j', (options, moments: any) =>
  expectShows(animatedSvg({ ...SIZE, ...options }).render(TIMED), moments),
);

test('documents with different times share a page', async () => {
  const documents = [100, 300].map((delay) => animatedSvg({ ...SIZE, delay }).render([RED, LIME]));
  const shown = await sought(documents, [200, 200]);
  expect([pixelAt(shown, 9, 9), pixelAt(shown, SIDE + 9, 9)]).toEqual([
    [0, 255, 0, 255],
    [255, 0, 0, 255],
  ]);
});

const img = (type: string, file: string | Uint8Array) =>
  `<img src="data:${type};base64,${Buffer.from(file).toString('base64')}">`;
const QUICK = { ...SIZE, delay: 130, hold: 0 };
const SVG_IMG = img('image/svg+xml', animatedSvg(QUICK).render([RED, LIME, BLUE]));

/** The colours that a page shows, until it has shown all three or been looked at `most` times. */
async function colorsSeen(on: Page, most: number) {
  const seen = new Set<string>();
  for (let i = 0; i < most && seen.size < 3; i++) {
    seen.add(pixelAt(await look(on), 9, 9).join());
    await on.waitForTimeout(30);
  }
  return [...seen].sort();
}

test.each([
  ['an animated SVG', SVG_IMG],
  ['a GIF', img('image/gif', gif(QUICK).render([RED, LIME, BLUE]))],
])('%s plays in an <img>', async (_, element) => {
  await open(page, [element]);
  expect(await colorsSeen(page, 100)).toEqual(['0,0,255,255', '0,255,0,255', '255,0,0,255']);
});

test('an animated SVG moves smoothly in an <img>', async () => {
  const frames = ['black', 'red'].map((color) => [FIELD, ...keyed('a', [{ ...FIELD, color }])]);
  const timed = [{ scene: frames[0], delay: 0 }, frames[1]];
  await open(page, [
    img('image/svg+xml', animatedSvg({ width: SIDE, delay: 9000, tween: 9000 }).render(timed)),
  ]);
  expect(await colorsSeen(page, 100)).toHaveLength(3);
});

test('with reduced motion, it shows its last frame, inline and in an <img>', async () => {
  // An image takes the browser's setting, which a page's emulation does not reach.
  const calm = await launchChromium(['--force-prefers-reduced-motion']);
  try {
    const on = await calm.newPage({ viewport: SIZE, reducedMotion: null });
    for (const element of [SVG_IMG, animatedSvg(QUICK).render([RED, LIME, BLUE])]) {
      await open(on, [element]);
      expect(await colorsSeen(on, 8)).toEqual(['0,0,255,255']);
    }
  } finally {
    await calm.close();
  }
});
