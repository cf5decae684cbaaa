import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium';
import { BOX_TILINGS, POLYGON_TILINGS } from '../support/tilings';

let browser: Browser;
let page: Page;

beforeAll(async () => {
  const entry = fileURLToPath(new URL('seams.page.ts', import.meta.url));
  const { outputFiles } = buildSync({ entryPoints: [entry], bundle: true, write: false });
  browser = await launchChromium();
  page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
});

afterAll(() => browser?.close());

describe.each(['canvas', 'svg'])('%s in Chromium shows no seam', (how) => {
  test.each([
    ...Object.keys(BOX_TILINGS).map((name) => [name, 2] as const),
    // Where slivers meet at a sharp peak, one pixel may show more.
    ...Object.keys(POLYGON_TILINGS).map(
      (name) => [name, name.includes('stacked') ? 40 : 16] as const,
    ),
  ])('in %s', async (name, allowed) => {
    const worst = await page.evaluate(
      ([name, how]) =>
        Promise.all([0, 1, 2, 3].map((seed) => (window as any).worstSeam(name, how, seed))),
      [name, how],
    );
    expect(Math.max(...worst), `${worst}`).toBeLessThanOrEqual(allowed);
  });
});

test("touching Rects show no dark line under a canvas's globalAlpha", async () => {
  expect(await page.evaluate(() => (window as any).alphasAtHalf())).toEqual([128]);
});

test.each(['canvas', 'svg'])('a fog of war is even through %s', async (how) => {
  const reds = await page.evaluate((how) => (window as any).fogReds(how), how);
  expect(reds).toEqual([51]);
});
