// Effects in rgba, svg and canvas, against what Chromium makes of the same in CSS and SVG.
import type { Browser, Page } from 'playwright-core';
import { rgba } from 'sceneprint/png';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium';
import { decodePng } from '../support/decode';
import { mismatch } from '../support/figures';
import { addShippedFont, bundle } from '../support/page';
import { distance } from '../support/reference';
import { EFFECTS, onWhite } from './effects.page';

let browser: Browser;
let page: Page;

beforeAll(async () => {
  browser = await launchChromium(['--disable-lcd-text']);
  page = await browser.newPage();
  await page.setContent('<!doctype html><body style="margin:0">');
  await addShippedFont(page);
  const content = await bundle(new URL('effects.page.ts', import.meta.url));
  await page.addScriptTag({ type: 'module', content });
  await page.waitForFunction(() => 'show' in window);
});

afterAll(() => browser?.close());

async function shown(name: string, way: string, zoom: number) {
  await page.evaluate((args) => (window as any).show(...args), [name, way, zoom]);
  const clip = { x: 0, y: 0, width: 100 * zoom, height: 100 * zoom };
  return decodePng(await page.screenshot({ clip }));
}

test.each(Object.keys(EFFECTS))('%s', async (name) => {
  for (const zoom of [1, 5]) {
    const plain = await shown(name, 'html', zoom);
    const layered = EFFECTS[name].layered ? await shown(name, 'layered', zoom) : plain;
    const ours = {
      rgba: rgba({ ...EFFECTS[name].options, scale: zoom }).render(onWhite(name)),
      svg: await shown(name, 'svg', zoom),
      canvas: await shown(name, 'canvas', zoom),
    };
    for (const [way, picture] of Object.entries(ours)) {
      const real = way === 'rgba' ? layered : plain;
      expect.soft(mismatch(picture, real), `${way} at ${zoom}`).toBeLessThan(EFFECTS[name].most);
      expect
        .soft(distance(picture, real).mean, `${way} at ${zoom}`)
        .toBeLessThan(EFFECTS[name].mean ?? 1);
    }
  }
});
