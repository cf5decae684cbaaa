// A production build of the playground, and a page of it for each test.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GifReader } from 'omggif';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import type { Scene } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { build, preview, type PreviewServer } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from '../../support/chromium';

const scratch = mkdtempSync(join(tmpdir(), 'playground-'));
export const SETTINGS = {
  root: 'examples/playground',
  cacheDir: join(scratch, 'cache'),
  logLevel: 'error',
  build: { outDir: join(scratch, 'site') },
  preview: { port: 0 },
  server: { port: 0, watch: null },
} as const;

export const PAGES = ['Snake', 'Blocks', 'Pong', 'Maze', 'Framebuffer', 'Dots', 'Cards'];

export const phone = (width = 360, height = 740) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});

let browser: Browser;
let site: PreviewServer;
export let page: Page;
/** What the page has thrown or logged as an error. Any that is left fails the test. */
export const problems: string[] = [];

beforeAll(async () => {
  [browser] = await Promise.all([launchChromium(), build(SETTINGS)]);
  site = await preview(SETTINGS);
});

afterEach(async () => {
  await page.close();
  expect(problems.splice(0)).toEqual([]);
});

afterAll(async () => {
  await Promise.all([browser?.close(), site?.close()]);
  rmSync(scratch, { recursive: true });
});

export async function open(
  hash: string,
  options: BrowserContextOptions = {},
  url = site.resolvedUrls!.local[0],
) {
  page = await browser.newPage(options);
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  await page.goto(`${url}#${hash}`);
  await page.waitForSelector('canvas');
  await page.evaluate(() => document.fonts.load('9px "DejaVu Sans Mono"').then(() => {}));
}

/** Loads the page again, with a clock that moves only by `page.clock.runFor`. */
export async function stopTheClock() {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.reload();
  await page.waitForSelector('canvas');
}

export async function visit(name: string) {
  await page.getByRole('link', { name }).click();
  await page.locator('[aria-current]', { hasText: name }).waitFor();
}

/** Waits for frames of the display, to give something that must not happen its chance. */
export const frames = (count: number) =>
  page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  }, count);

/** Puts a finger down and moves it along a path of `[x, y]`. Returns the function that lifts it. */
export async function touch(...path: number[][]) {
  const devtools = await page.context().newCDPSession(page);
  for (const [i, [x, y]] of path.entries()) {
    const type = i === 0 ? 'touchStart' : 'touchMove';
    await devtools.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y }] });
  }
  return () => devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

export const soon = <T>(read: () => Promise<T>) =>
  expect.poll(read, { timeout: 20_000, interval: 20 });
export const button = (name: string) => page.getByRole('button', { name, exact: true });
export const panel = (name: string) => page.getByRole('region', { name, exact: true });
export const recorded = async () => Number(await page.getByRole('slider').getAttribute('max'));
export const shownScene = async () =>
  JSON.parse((await panel('JSON').locator('pre').textContent())!);
export const topCanvas = () =>
  page
    .locator('canvas')
    .last()
    .evaluate((it: HTMLCanvasElement) => it.toDataURL());

/** The colours on the page's top canvas, as `r,g,b,a`. */
export const canvasColors = () =>
  page
    .locator('canvas')
    .last()
    .evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
      const pixels = [...new Set(new Uint32Array(data.buffer))];
      return pixels.map((pixel) => new Uint8Array(Uint32Array.of(pixel).buffer).join());
    });

export const rounded = (scene: unknown) =>
  JSON.parse(
    JSON.stringify(scene, (_, it) => (typeof it === 'number' ? Math.round(it * 100) / 100 : it)),
  );

export const status = () => page.getByRole('status').textContent();

/** The bytes that a Download button saves. */
export async function downloaded(kind: string, within = page.locator('main')) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    within.getByRole('button', { name: `Download ${kind}` }).click(),
  ]);
  return readFileSync(await file.path());
}

/** The frames of a GIF file, each as it shows, with its delay in milliseconds. */
export function gifFrames(file: Buffer) {
  const gif = new GifReader(file);
  const screen = new Uint8Array(gif.width * gif.height * 4);
  return Array.from({ length: gif.numFrames() }, (_, i) => {
    gif.decodeAndBlitFrameRGBA(i, screen);
    return { data: screen.slice(), delay: 10 * gif.frameInfo(i).delay };
  });
}

/** Whether a frame of a GIF shows a scene as Node draws it, within what a GIF promises. */
export function shows({ data }: { data: Uint8Array }, scene: Scene, options = {}) {
  const expected = rgba(options).render(scene).data;
  return (
    data.length === expected.length && data.every((it, at) => Math.abs(it - expected[at]) <= 32)
  );
}

/** The player's actions so far, from a downloaded replay. */
export const inputs = async () =>
  JSON.parse(String(await downloaded('replay'))).actions.filter((it: any) => it.tag !== 'Tick');
