// Chromium draws each builder's result, through the svg interpreter, and the same figure as real SVG.
import type { Browser, Page } from 'playwright-core';
import { svg } from 'sceneprint';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium';
import { decodePng } from '../support/decode';
import {
  documentOf,
  IMAGES,
  mismatch,
  OUTLINES,
  stroked,
  VIEWPORT,
  type Twin,
} from '../support/figures';
import { distance } from '../support/reference';

let browser: Browser;
let page: Page;

beforeAll(async () => {
  browser = await launchChromium();
  page = await browser.newPage();
});

afterAll(() => browser?.close());

async function drawn(markup: string) {
  const url = await page.evaluate(async (source) => {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
    await image.decode();
    const canvas = Object.assign(document.createElement('canvas'), {
      width: image.width,
      height: image.height,
    });
    canvas.getContext('2d')!.drawImage(image, 0, 0);
    return canvas.toDataURL();
  }, markup);
  return decodePng(Buffer.from(url.split(',')[1], 'base64'));
}

const pictures = async ({ scene, markup }: Twin, side: number) =>
  [
    await drawn(svg({ width: side }).render(scene, VIEWPORT)),
    await drawn(documentOf(markup, side)),
  ] as const;

test.each(OUTLINES)('$name', async (twin) => {
  const [ours, real] = await pictures(twin, 300);
  expect(mismatch(ours, real)).toBeLessThan(32);
  expect(distance(ours, real).mean).toBeLessThan(0.15);
});

test.each(IMAGES)('$name', async (twin) => {
  const [ours, real] = await pictures(twin, 100);
  expect(mismatch(ours, real)).toBeLessThan(twin.name.endsWith('gradient') ? 4 : 64);
  expect(distance(ours, real).mean).toBeLessThan(1.2);
});

test('no facet shows on a curve at 1,000 px', async () => {
  const [ours, real] = await pictures(
    stroked('', 'M5 50C5-10 40 5 55 20S95 20 95 50A45 40 0 0 1 5 50Z', 3),
    1000,
  );
  expect(mismatch(ours, real)).toBeLessThan(8);
  // The ink's alpha is 153, so this is an edge that is half a pixel off.
  expect(distance(ours, real).worst).toBeLessThan(77);
});
