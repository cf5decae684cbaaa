// Animated SVGs and GIFs as Chromium plays them.
import { readFileSync } from 'node:fs';
import type { Browser, Page } from 'playwright-core';
import { animatedSvg, circle, pixels, rect, svg, view, type Scene } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import * as battlesnake from 'sceneprint/battlesnake';
import { blocks } from 'sceneprint/blocks';
import { maze } from 'sceneprint/maze';
import { pong } from 'sceneprint/pong';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { playSnake } from '../../examples/bot';
import { playBlocks, playMaze, playPong } from '../../examples/bots';
import { OPERA_GAME } from '../../examples/chess/opera';
import * as chess from '../../examples/chess/view';
import { chessGame } from '../bench/chess-games';
import { launchChromium } from '../support/chromium';
import { decodePng, pixelAt } from '../support/decode';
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
  expect(distance(played, await sought(stills, [])).worst).toBeLessThanOrEqual(2);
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
