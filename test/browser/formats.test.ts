// Our JPEG and WebP files, as Chromium decodes and plays them.
import type { Browser, Page } from 'playwright-core';
import { circle, newGame, pixels, rect, view } from 'sceneprint';
import { animatedWebp } from 'sceneprint/animate';
import { jpeg } from 'sceneprint/jpeg';
import { rgba } from 'sceneprint/png';
import { webp } from 'sceneprint/webp';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium';
import { decodePng, pixelAt } from '../support/decode';
import { photograph } from '../support/photograph';

let browser: Browser;
let page: Page;

beforeAll(async () => {
  browser = await launchChromium();
  page = await browser.newPage();
  // ImageDecoder exists only in a secure context. The request is answered here, and goes nowhere.
  await page.route('https://formats.test/', (route) =>
    route.fulfill({ contentType: 'text/html', body: '' }),
  );
  await page.goto('https://formats.test/');
});
afterAll(() => browser.close());

const uri = (file: Buffer, type: string) => `data:image/${type};base64,${file.toString('base64')}`;

/** Each frame of a file, as a canvas holds it. */
async function framesOf(file: Buffer, type: string) {
  const frames = await page.evaluate(
    async (address) => {
      const blob = await (await fetch(address)).blob();
      const decoder = new (window as any).ImageDecoder({
        data: await blob.arrayBuffer(),
        type: blob.type,
      });
      await decoder.tracks.ready;
      const shown: string[] = [];
      for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
        // ImageDecoder would enlarge a JPEG's colours more coarsely than a page does.
        const source =
          blob.type === 'image/jpeg' ? blob : (await decoder.decode({ frameIndex })).image;
        const image = await createImageBitmap(source);
        const canvas = document.createElement('canvas');
        Object.assign(canvas, { width: image.width, height: image.height });
        canvas.getContext('2d')!.drawImage(image, 0, 0);
        shown.push(canvas.toDataURL().split(',')[1]);
      }
      return shown;
    },
    uri(file, type),
  );
  return frames.map((it) => decodePng(Buffer.from(it, 'base64')).data);
}

/** A canvas multiplies colours by their alpha, so that is how they are compared. */
function worstDifference(a: ArrayLike<number>, b: ArrayLike<number>) {
  expect(a.length).toBe(b.length);
  const seen = (data: ArrayLike<number>, at: number) =>
    at % 4 === 3 ? data[at] : (data[at] * data[at | 3]) / 255;
  let worst = 0;
  for (let at = 0; at < a.length; at++)
    worst = Math.max(worst, Math.abs(seen(a, at) - seen(b, at)));
  return worst;
}

const SCENES = {
  Snake: view(newGame(1)),
  'one pixel': [rect(0, 0, 1, 1, 'teal')],
  'a photograph of odd size': [pixels(0, 0, 203, 117, photograph(203, 117))],
  'the widest': [rect(0, 0, 16_383, 2, 'gold'), rect(16_000, 0, 383, 1, 'red')],
  'the highest': [rect(0, 0, 2, 16_383, 'gold'), rect(0, 16_000, 1, 383, 'red')],
  transparency: [circle(20, 20, 17, '#ff000080'), circle(31, 25, 12, 'navy')],
};

test.each(Object.entries(SCENES))('%s, as WebP and as JPEG', async (name, scene) => {
  const [lossless] = await framesOf(webp().render(scene), 'webp');
  const allowed = name === 'transparency' ? 1.5 : 0;
  expect(worstDifference(lossless, rgba().render(scene).data)).toBeLessThanOrEqual(allowed);
  const file = jpeg().render(scene);
  const [lossy] = await framesOf(file, 'jpeg');
  const expected = await sharp(file).ensureAlpha().raw().toBuffer();
  expect(worstDifference(lossy, expected)).toBeLessThanOrEqual(4);
});

test.each([undefined, 'white'])(
  'each frame of an animated WebP on the background %s',
  async (background) => {
    const viewport = { width: 61, height: 33 };
    const scenes = [7, 12, 13, 30, 51].map((x) => [
      circle(x, 15, 6, '#0000ffc0'),
      rect(0, 0, x, 3, 'red'),
    ]);
    const frames = await framesOf(animatedWebp({ background }).render(scenes, viewport), 'webp');
    expect(frames).toHaveLength(scenes.length);
    scenes.forEach((scene, i) => {
      const { data } = rgba({ background }).render(scene, viewport);
      expect(worstDifference(frames[i], data)).toBeLessThanOrEqual(background ? 0 : 1.5);
    });
  },
);

test('an animated WebP plays in an <img>, and stays on its last frame', async () => {
  const scenes = ['red', 'lime', 'blue'].map((color) => [
    rect(0, 0, 40, 40, 'white'),
    rect(9, 9, 21, 21, color),
  ]);
  const file = animatedWebp({ delay: 100, hold: 0, loop: false }).render(scenes);
  await page.setContent(`<img src="${uri(file, 'webp')}">`);
  const middle = async () => pixelAt(decodePng(await page.locator('img').screenshot()), 20, 20);
  await expect.poll(middle, { timeout: 20_000 }).toEqual([0, 0, 255, 255]);
  await page.waitForTimeout(150);
  expect(await middle()).toEqual([0, 0, 255, 255]);
});
