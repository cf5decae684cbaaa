import fc from 'fast-check';
import { decode } from 'jpeg-js';
import { newGame, pixels, rect, text, view } from 'sceneprint';
import { jpeg } from 'sceneprint/jpeg';
import { rgba } from 'sceneprint/png';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { encodeJpeg } from '../../src/codecs/jpeg/encoder';
import { grids } from '../support/grids';
import { photograph } from '../support/photograph';

/** libjpeg's pixels. Any warning of its own, such as for a stray byte, is an error. */
const decoded = (file: Uint8Array) => sharp(file, { failOn: 'warning' }).raw().toBuffer();

const errorOf = (a: Uint8Array, b: Uint8Array) =>
  Math.sqrt(a.reduce((sum, byte, i) => sum + (byte - b[i]) ** 2, 0) / a.length);

/** Our file's error and size, beside those of libjpeg with Huffman codes made for the picture. */
async function besideLibjpeg(file: Uint8Array, { width, height, data }: any, quality: number) {
  const source = sharp(data, { raw: { width, height, channels: 4 } }).flatten({
    background: 'white',
  });
  const exact = await source.clone().raw().toBuffer();
  const theirs = await source
    .jpeg({ quality, chromaSubsampling: quality < 90 ? '4:2:0' : '4:4:4' })
    .toBuffer();
  return {
    error: errorOf(await decoded(file), exact),
    theirError: errorOf(await decoded(theirs), exact),
    size: file.length / theirs.length,
  };
}

const SCENES = {
  photograph: [pixels(0, 0, 301, 157, photograph(301, 157))],
  Snake: view(newGame(1)),
};

test.each([1, 20, 50, 85, 89, 90, 100])(
  'at quality %i it is as good and as small as libjpeg',
  async (quality) => {
    for (const [name, scene] of Object.entries(SCENES)) {
      const file = jpeg({ quality }).render(scene);
      const { error, theirError, size } = await besideLibjpeg(file, rgba().render(scene), quality);
      expect(error, name).toBeLessThan(1.1 * theirError);
      expect(size, name).toBeLessThan(1.05);
    }
  },
);

test('two decoders read any grid at any quality, with about the error of libjpeg', async () => {
  await fc.assert(
    fc.asyncProperty(grids, fc.integer({ min: 1, max: 100 }), async ({ grid, data }, quality) => {
      const { width, height } = grid;
      const file = encodeJpeg(grid, quality);
      expect(decode(file, { tolerantDecoding: false })).toMatchObject({ width, height });
      const { error, theirError } = await besideLibjpeg(file, { width, height, data }, quality);
      // In a picture of a few pixels, one rounding that goes the other way shows.
      expect(error).toBeLessThan(1.1 * theirError + 1 + 40 / quality);
    }),
  );
});

test('from quality 90 up colour has full resolution, so red text on blue stays sharp', async () => {
  const scene = [rect(0, 0, 131, 43, 'blue'), text(5, 25, 'Red on blue', 'red', 17)];
  for (const [quality, chromaSubsampling] of [
    [89, '4:2:0'],
    [90, '4:4:4'],
  ] as const) {
    const file = jpeg({ quality }).render(scene);
    expect(await sharp(file).metadata()).toMatchObject({ chromaSubsampling });
  }
  const shown = await decoded(jpeg({ quality: 100 }).render(scene));
  const exact = rgba()
    .render(scene)
    .data.filter((_, i) => i % 4 < 3);
  expect(new Set(exact).size).toBeGreaterThan(5);
  expect(Math.max(...shown.map((byte, i) => Math.abs(byte - exact[i])))).toBeLessThanOrEqual(6);
});

test('the largest differences that a block can have fit their codes', async () => {
  const data = new Uint8ClampedArray(4 * 32 * 32).map((_, at) => {
    const [x, y] = [(at >> 2) % 32, at >> 7];
    return at % 4 === 3 || (y < 16 ? (x >> 3) % 2 : (x + y) % 2) ? 255 : 0;
  });
  const file = jpeg({ quality: 100 }).render([
    pixels(0, 0, 32, 32, { width: 32, height: 32, data }),
  ]);
  const { error } = await besideLibjpeg(file, { width: 32, height: 32, data }, 100);
  expect(error).toBeLessThan(1);
});

test.each([
  [undefined, [255, 127, 127], [255, 255, 255]],
  ['blue', [128, 0, 127], [0, 0, 255]],
  ['#00000080', [192, 63, 63], [127, 127, 127]],
])(
  'what is transparent lies on the background %s, and that on white',
  async (background, red, bare) => {
    const scene = [rect(16, 0, 16, 16, '#ff000080')];
    const shown = await decoded(jpeg({ background, quality: 100 }).render(scene));
    const near = (color: number[]) => color.map((it) => expect.closeTo(it, -0.6));
    expect([...shown.subarray(0, 3)]).toEqual(near(bare));
    expect([...shown.subarray(-3)]).toEqual(near(red));
  },
);

test('the longest sides, and the default quality of 85', async () => {
  for (const [w, h] of [
    [16_384, 1],
    [1, 16_384],
  ]) {
    const file = jpeg().render([rect(0, 0, w, h, '#808080')]);
    expect((await decoded(file)).equals(Buffer.alloc(3 * w * h, 128))).toBe(true);
  }
  expect(jpeg().render(SCENES.Snake)).toEqual(jpeg({ quality: 85 }).render(SCENES.Snake));
});

test.each([0, 0.8, 101, '85', NaN, null])('the quality %s is refused', (quality: any) => {
  expect(() => jpeg({ quality })).toThrow(
    expect.objectContaining({
      code: 'INVALID_OPTION',
      message: expect.stringContaining('quality: expected a whole number from 1 to 100'),
    }),
  );
});
