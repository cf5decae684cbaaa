// Random nestings of every effect, against what Chromium makes of the same tree as plain SVG.
import { createCanvas } from '@napi-rs/canvas';
import type { Browser, Page } from 'playwright-core';
import { canvas, svg, type Image, type Scene } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium';
import { decodePng } from '../support/decode';
import { nestedScene, plainSvg, SIDE } from '../support/nested-scenes';
import { addShippedFont, bundle } from '../support/page';
import { distance } from '../support/reference';

let browser: Browser;
let page: Page;

beforeAll(async () => {
  browser = await launchChromium(['--disable-lcd-text']);
  page = await browser.newPage({ viewport: { width: 2 * SIDE, height: 2 * SIDE } });
  await page.setContent('<!doctype html><body style="margin:0">');
  await addShippedFont(page);
  await page.addScriptTag({
    type: 'module',
    content: await bundle(new URL('nesting.page.ts', import.meta.url)),
  });
  await page.waitForFunction(() => 'show' in window);
});

afterAll(() => browser?.close());

async function shown(picture: string | Scene, side: number) {
  await page.evaluate(
    (json) => (window as any).show(...JSON.parse(json)),
    JSON.stringify([picture, side]),
  );
  return decodePng(await page.screenshot({ clip: { x: 0, y: 0, width: side, height: side } }));
}

function onSkia(scene: Scene, side: number) {
  const ctx = createCanvas(side, side).getContext('2d');
  canvas(ctx, { width: side }).render(scene);
  return ctx.getImageData(0, 0, side, side);
}

/** Renderers differ in how they smooth an edge, so pictures are compared in blocks of 4 by 4 pixels. */
function inBlocks({ width, height, data }: Image) {
  const sums = new Float64Array((width * height) / 4);
  for (let i = 0; i < data.length; i++) {
    const [x, y] = [(i >> 2) % width, Math.floor((i >> 2) / width)];
    sums[((y >> 2) * (width / 4) + (x >> 2)) * 4 + (i & 3)] += data[i] / 16;
  }
  return { data: sums };
}

const SEEDS = Array.from({ length: 48 }, (_, i) => i);

test.each(SEEDS)('scene %i', async (seed) => {
  const scene = nestedScene(seed);
  const zoom = 1 + (seed % 2);
  const side = SIDE * zoom;
  const real = await shown(plainSvg(scene, zoom), side);
  const ours = {
    rgba: rgba({ width: side }).render(scene),
    svg: await shown(svg({ width: side }).render(scene), side),
    canvas: await shown(scene, side),
    '@napi-rs/canvas': onSkia(scene, side),
  };
  for (const [way, picture] of Object.entries(ours)) {
    const { worst, mean } = distance(inBlocks(picture), inBlocks(real));
    // @napi-rs/canvas hints a Text, which moves its stems by up to a pixel.
    expect.soft(worst, way).toBeLessThan(way === '@napi-rs/canvas' ? 72 : 48);
    expect.soft(mean, way).toBeLessThan(1);
  }
});
