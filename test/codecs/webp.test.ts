import fc from 'fast-check';
import { newGame, pixels, rect, view } from 'sceneprint';
import { png, rgba } from 'sceneprint/png';
import { webp } from 'sceneprint/webp';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { chunk, webpFile } from '../../src/codecs/webp/chunks';
import { compressWebp } from '../../src/codecs/webp/encoder';
import { randomFrom, snakeBoards } from '../bench/scenes';
import { STILLS } from '../golden/scenes';
import { grids } from '../support/grids';
import { photograph } from '../support/photograph';

const decoded = (file: Uint8Array) => sharp(file).ensureAlpha().raw().toBuffer();

async function expectExact(scene: any, options = {}, viewport?: any) {
  const { data } = rgba(options).render(scene, viewport);
  expect((await decoded(webp(options).render(scene, viewport))).equals(Buffer.from(data))).toBe(
    true,
  );
}

test('libwebp reads back any grid, and the grid is left as it was', async () => {
  await fc.assert(
    fc.asyncProperty(grids, async ({ grid, data }) => {
      const before = grid.cells.slice();
      const file = webpFile([chunk('VP8L', [compressWebp(grid)])]);
      expect((await decoded(file)).equals(data)).toBe(true);
      expect(grid.cells).toEqual(before);
    }),
  );
});

test.each(STILLS)('$name has the pixels of rgba', ({ scene, options, viewport }) =>
  expectExact(scene, options, viewport),
);

test('a sprite that comes again, nearer or farther than a copy can reach', async () => {
  const random = randomFrom(1);
  const data = new Uint8ClampedArray(4 * 16 * 16).map(() => random() * 256);
  const at = (y: number) => pixels(5, y, 16, 16, { width: 16, height: 16, data });
  await expectExact([rect(0, 0, 1024, 3200, 'white'), at(0), at(1020), at(2044), at(3180)]);
});

test('the same scene gives the same bytes, whatever was drawn before', () => {
  const first = webp().render(view(newGame(1)));
  webp().render([pixels(0, 0, 99, 99, photograph(99, 99))]);
  expect(webp().render(view(newGame(1)))).toEqual(first);
});

test('Snake takes at most 70% of its PNG, and a photograph less than its PNG', () => {
  const bytes = (output: any, scenes: unknown[]) =>
    scenes.reduce((sum: number, scene) => sum + output().render(scene).length, 0);
  const boards = snakeBoards(0, 8);
  expect(bytes(webp, boards)).toBeLessThan(0.7 * bytes(png, boards));
  const photo = [[pixels(0, 0, 200, 100, photograph(200, 100))]];
  expect(bytes(webp, photo)).toBeLessThan(bytes(png, photo));
});

test('a side of 16,383 px is drawn, and a longer one is refused', async () => {
  await expectExact([rect(0, 0, 16_383, 3, 'red'), rect(16_380, 1, 2, 1, 'blue')]);
  await expectExact([rect(0, 0, 1, 16_383, '#00ff0080')]);
  for (const [side, w, h] of [['width', 16_384, 1] as const, ['height', 1, 16_384] as const]) {
    expect(() => webp().render([rect(0, 0, w, h, 'red')])).toThrow(
      expect.objectContaining({
        code: 'LIMIT_EXCEEDED',
        message: `the ${side} of a WebP: 16,384 px is over the limit of 16,383`,
      }),
    );
  }
});
