import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { parseReplay, snake, type Game } from 'sceneprint';
import { blocks } from 'sceneprint/blocks';
import { maze } from 'sceneprint/maze';
import { createPong } from 'sceneprint/pong';
import { build, createServer, preview, type ViteDevServer } from 'vite';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium';

const root = 'examples/playground';
const scratch = mkdtempSync(join(tmpdir(), 'playground-'));
const PAGES = ['Snake', 'Blocks', 'Pong', 'Maze', 'Framebuffer', 'Dots'];
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

let browser: Browser;
let server: ViteDevServer;
let page: Page;
let problems: string[];

beforeAll(async () => {
  browser = await launchChromium();
  const cacheDir = join(scratch, 'cache');
  server = await createServer({
    root,
    cacheDir,
    logLevel: 'error',
    server: { port: 0, watch: null },
  });
  await server.listen();
});

afterEach(async () => {
  await page.close();
  expect(problems).toEqual([]);
});

afterAll(async () => {
  await Promise.all([browser?.close(), server?.close()]);
  rmSync(scratch, { recursive: true });
});

async function open(
  hash: string,
  options: BrowserContextOptions = {},
  url = server.resolvedUrls!.local[0],
) {
  problems = [];
  page = await browser.newPage(options);
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  await page.goto(`${url}#${hash}`);
  await page.waitForSelector('canvas');
  await page.evaluate(() => document.fonts.ready.then(() => {}));
}

const soon = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 15_000 });
const button = (name: string) => page.getByRole('button', { name, exact: true });
const panel = (name: string) => page.getByRole('region', { name, exact: true });
const recorded = async () => Number(await page.getByRole('slider').getAttribute('max'));
const shownScene = async () => JSON.parse((await panel('JSON').locator('pre').textContent())!);
const topCanvas = () =>
  page
    .locator('canvas')
    .last()
    .evaluate((it: HTMLCanvasElement) => it.toDataURL());

/** The colours on the page's top canvas, as `r,g,b,a`. */
const canvasColors = () =>
  page
    .locator('canvas')
    .last()
    .evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
      const pixels = [...new Set(new Uint32Array(data.buffer))];
      return pixels.map((pixel) => new Uint8Array(Uint32Array.of(pixel).buffer).join());
    });

const rounded = (scene: unknown) =>
  JSON.parse(
    JSON.stringify(scene, (_, it) => (typeof it === 'number' ? Math.round(it * 100) / 100 : it)),
  );

describe('the games', () => {
  test.each<[string, Game<any, any>, string, string]>([
    ['snake', snake, 'ArrowUp', 'Turn'],
    ['blocks', blocks, 'Enter', 'Drop'],
    ['pong', createPong({ computer: true }), 'ArrowUp', 'Paddle'],
    ['maze', maze, 'ArrowRight', 'Turn'],
  ])(
    '%s starts on a key, scrubs back, and downloads a true replay',
    async (name, game, key, tag) => {
      await open(name);
      await page.waitForTimeout(400);
      expect(await recorded()).toBe(0);
      const first = await topCanvas();
      await page.keyboard.press(key);
      await soon(recorded).toBeGreaterThan(2);
      await soon(async () => (await topCanvas()) === first).toBe(false);
      await button('Freeze').click();

      const [download] = await Promise.all([
        page.waitForEvent('download'),
        button('Download replay').click(),
      ]);
      const { seed, actions } = parseReplay(readFileSync(await download.path(), 'utf8'), game);
      expect(actions[0]).toMatchObject({ tag });
      const last = game.view(actions.reduce(game.update, game.newGame(seed)));
      await soon(shownScene).toEqual(rounded(last));
      expect(await panel('SVG').locator('svg > *').count()).toBeGreaterThan(4);

      await page.getByRole('slider').fill('0');
      await soon(shownScene).toEqual(rounded(game.view(game.newGame(seed))));
      await soon(async () => (await topCanvas()) === first).toBe(true);

      const frozen = await recorded();
      await button('Play').click();
      await page.keyboard.press('r');
      await soon(recorded).toBeGreaterThan(frozen);
      expect(await page.locator('canvas').count()).toBe(1);
    },
  );

  test('every panel shows the same snake, in the shipped font', async () => {
    await open('snake');
    await soon(canvasColors).toContain('124,179,66,255');
    expect(await panel('SVG').locator('[fill="#7cb342"]').count()).toBe(1);
    expect(await panel('ASCII').locator('pre').textContent()).toContain('####OO');
    const fonts = () =>
      page.evaluate(() => [...document.fonts].map((it) => `${it.family} ${it.status}`));
    await soon(fonts).toEqual([expect.stringMatching(/DejaVu Sans Mono"? loaded/)]);
  });

  test('Space reaches the game after a click on Play', async () => {
    await open('blocks');
    await button('Play').click();
    await page.keyboard.press('Space');
    await soon(() => panel('SVG').textContent()).toContain('Paused');
  });

  test('on a phone the keys can be tapped, and no page is wider than the screen', async () => {
    await open('blocks', PHONE);
    await button('Enter').tap();
    await soon(recorded).toBeGreaterThan(0);
    for (const name of PAGES) {
      await page.getByRole('link', { name }).tap();
      await page.locator('[aria-current]', { hasText: name }).waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
});

test('the framebuffer moves in four shades, from a worker that ends with the page', async () => {
  await open('framebuffer');
  await soon(async () => (await canvasColors()).filter((it) => it.endsWith(',255')).length).toBe(4);
  await page.getByRole('checkbox').check();
  const before = await topCanvas();
  await soon(async () => (await topCanvas()) === before).toBe(false);
  await soon(async () => page.workers().length).toBe(1);
  await page.getByRole('link', { name: 'Snake' }).click();
  await soon(async () => page.workers().length).toBe(0);
});

describe('Dots', () => {
  const INKS = { yellow: [247, 194, 27], red: [232, 69, 47], blue: [32, 121, 216] };

  /** Clicks a spot that lies well inside a dot of a colour. */
  async function press(color: keyof typeof INKS) {
    const spot = await page.locator('canvas').evaluate((canvas: HTMLCanvasElement, ink) => {
      const { width, height } = canvas;
      const { data } = canvas.getContext('2d')!.getImageData(0, 0, width, height);
      const { left, top } = canvas.getBoundingClientRect();
      const inked = (at: number) => ink.every((byte, i) => data[at * 4 + i] === byte);
      for (let at = 0; at < width * height; at += 3) {
        if ([0, -9, 9, -9 * width, 9 * width].every((step) => inked(at + step))) {
          return { x: left + (at % width), y: top + Math.floor(at / width) };
        }
      }
    }, INKS[color]);
    if (spot) await page.mouse.click(spot.x, spot.y);
  }

  /** Follows instructions until a shake and both turns have each been accepted. */
  async function play(move: (gesture: string) => Promise<unknown>) {
    const steps = () => page.locator('.meter strong').textContent();
    const done = new Set<string>();
    for (let tries = 0; done.size < 3 && tries < 300; tries++) {
      const [prompt, before] = [
        await page.locator('canvas').getAttribute('aria-label'),
        await steps(),
      ];
      const word = /yellow|red|blue|Shake|left|right/.exec(prompt!)![0];
      await (word in INKS ? press(word as keyof typeof INKS) : move(word));
      await page.waitForTimeout(100);
      if (!(word in INKS) && (await steps()) !== before) done.add(word);
    }
    expect([...done].sort()).toEqual(['Shake', 'left', 'right']);
  }

  test('is played with presses and buttons', async () => {
    await open('dots');
    await play((word) => button(word === 'Shake' ? word : `Turn ${word}`).click());
  });

  test('is played with motion sensors', async () => {
    await open('dots');
    await play((word) =>
      page.evaluate((word) => {
        const hold = (gamma: number) =>
          dispatchEvent(new DeviceOrientationEvent('deviceorientation', { beta: 20, gamma }));
        hold(0);
        if (word !== 'Shake') hold(word === 'left' ? -60 : 60);
        else dispatchEvent(new DeviceMotionEvent('devicemotion', { acceleration: { x: 25 } }));
      }, word),
    );
  });
});

test('a production build runs every page', async () => {
  const settings = { root, logLevel: 'error', build: { outDir: join(scratch, 'site') } } as const;
  await build(settings);
  const site = await preview({ ...settings, preview: { port: 0 } });
  try {
    await open('snake', {}, site.resolvedUrls!.local[0]);
    for (const name of PAGES) {
      await page.getByRole('link', { name }).click();
      await page.locator('[aria-current]', { hasText: name }).waitFor();
      await soon(async () => (await canvasColors()).length).toBeGreaterThan(3);
    }
  } finally {
    await site.close();
  }
});
