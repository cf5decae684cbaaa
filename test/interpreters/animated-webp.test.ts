import fc from 'fast-check';
import { circle, rect, type Scene } from 'sceneprint';
import { animatedWebp, apng } from 'sceneprint/animate';
import { rgba } from 'sceneprint/png';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { snakeGame } from '../bench/scenes';
import { playApng } from '../support/animations';

/** What libwebp shows, frame by frame. */
async function play(file: Uint8Array) {
  const image = sharp(file, { animated: true });
  const { pages = 1, delay = [], loop } = await image.metadata();
  const all = await image.ensureAlpha().raw().toBuffer();
  const size = all.length / pages;
  const frames = Array.from({ length: pages }, (_, i) => all.subarray(i * size, (i + 1) * size));
  return { frames, delay, loop };
}

test('every frame has the pixels of rgba, at odd sizes and with transparency', async () => {
  const place = fc.integer({ min: 0, max: 40 });
  const color = fc.constantFrom('red', 'navy', '#00ff0080', '#fff');
  const shape = fc
    .tuple(fc.boolean(), place, place, color)
    .map(([round, x, y, color]) => (round ? circle(x, y, 6, color) : rect(x, y, 7, 4, color)));
  const scenes = fc.array(fc.array(shape, { maxLength: 4 }), { minLength: 1, maxLength: 6 });
  const side = fc.integer({ min: 1, max: 45 });
  const background = fc.constantFrom(undefined, 'black', '#0000ff40');
  await fc.assert(
    fc.asyncProperty(scenes, side, side, background, async (all, width, height, background) => {
      const viewport = { width, height };
      const expected = all
        .map((scene) => Buffer.from(rgba({ background }).render(scene, viewport).data))
        .filter((frame, i, frames) => i === 0 || !frame.equals(frames[i - 1]));
      const { frames } = await play(animatedWebp({ background }).render(all, viewport));
      const spelled = (list: Buffer[]) => list.map((it) => it.toString('base64'));
      expect(spelled(frames)).toEqual(spelled(expected));
    }),
  );
});

const at = (x: number): Scene => [rect(0, 0, 20, 10, 'white'), rect(x, 3, 2, 2, 'red')];

test('it keeps the delays, the hold and the loop, and joins equal frames', async () => {
  const frames = [at(1), at(1), { scene: at(5), delay: 100_000 }, at(9)];
  const { delay, loop } = await play(
    animatedWebp({ delay: 45, hold: 500, loop: 3 }).render(frames),
  );
  expect([delay, loop]).toEqual([[90, 50_000, 50_000, 545], 3]);
  expect((await play(animatedWebp().render([at(1), at(2)]))).loop).toBe(0);
});

test('a game of Snake shows what its APNG shows, in fewer bytes', async () => {
  const scenes = snakeGame(0).slice(0, 30);
  const [file, other] = [animatedWebp, apng].map((it) => it({ width: 200 }).render(scenes));
  const expected = playApng(other);
  const { frames } = await play(file);
  expect(frames.map((it, i) => it.equals(expected[i].data))).toEqual(expected.map(() => true));
  expect(file.length).toBeLessThan(other.length);
});

test('a side over 16,383 px is refused', () => {
  expect(() => animatedWebp().render([[rect(0, 0, 16_384, 1, 'red')]])).toThrow(/width of a WebP/);
});
