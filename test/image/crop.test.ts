import { crop, loadImage } from 'sceneprint/image';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { photo } from '../support/image-files';
import { sameBytes } from '../support/reference';
import { refusal } from '../support/refusal';

const file = await photo().png().toBuffer();
const sheet = loadImage(file, { sampling: 'sharp' });
const box = { x: 3, y: 5, w: 7, h: 4 };
const both = [false, true];
const layings = both.flatMap((flipX) =>
  both.flatMap((flipY) => [-1, 0, 1, 2, 3, 4].map((turns) => ({ flipX, flipY, turns }))),
);

test.each(layings)('flips and then turns, as sharp does: %j', async (options) => {
  const part = sharp(file).extract({ left: 3, top: 5, width: 7, height: 4 });
  const flipped = await sharp(await part.toBuffer())
    .flop(options.flipX)
    .flip(options.flipY)
    .toBuffer();
  const expected = await sharp(flipped)
    .rotate(90 * options.turns)
    .ensureAlpha()
    .raw()
    .toBuffer();
  const image = crop(sheet, box, options);
  expect(image).toMatchObject({ width: options.turns % 2 ? 4 : 7, sampling: 'sharp' });
  expect(sameBytes(image.data, expected)).toBe(true);
});

test.each([
  [1, { x: 9, y: 0, w: 27, h: 27 }],
  [5, { x: 0, y: 9, w: 45, h: 9 }],
  [45 / 27, { x: 0, y: 0, w: 45, h: 27 }],
  [1e-9, { x: 22, y: 0, w: 1, h: 27 }],
  [1e308, { x: 0, y: 13, w: 45, h: 1 }],
])('the aspect %d takes the largest such part of the middle', (aspect, middle) => {
  expect(crop(sheet, { aspect })).toBe(crop(sheet, middle));
});

test('the same part is the same image, and another size or sampling is not', () => {
  const first = crop(sheet, box);
  expect(crop(sheet, { ...box, w: 6 }).width).toBe(6);
  expect(crop(sheet, { ...box })).toBe(first);
  expect(crop({ ...sheet, sampling: undefined }, box)).not.toHaveProperty('sampling');
});

test('a part that was written to is not handed out again', () => {
  const first = crop(sheet, box);
  const bytes = Array.from(first.data);
  (first.data as Uint8ClampedArray).fill(7);
  expect(Array.from(crop(sheet, box).data)).toEqual(bytes);
});

test('an image that its owner overwrites is read again, and earlier parts stay', () => {
  const screen = { width: 2, height: 1, data: new Uint8Array(8) };
  const right = { x: 1, y: 0, w: 1, h: 1 };
  const before = crop(screen, right);
  expect(crop(screen, right)).toBe(before);
  screen.data[4] = 9;
  expect([crop(screen, right).data[0], before.data[0]]).toEqual([9, 0]);
});

test('what is remembered of one sheet is bounded', () => {
  const sheet = { width: 1100, height: 1000, data: new Uint8Array(4_400_000) };
  const first = crop(sheet, box);
  for (let x = 50; x < 62; x++) crop(sheet, { x, y: 0, w: 1000, h: 1000 });
  expect(crop(sheet, box)).not.toBe(first);
  expect(crop(sheet, box)).toEqual(first);
});

test.each([
  [sheet, { ...box, x: 40 }, {}, 'box: 7×4 at 40, 5 reaches outside the image, which is 45×27'],
  [sheet, { ...box, y: 0.5 }, {}, 'box.y: expected a whole number from 0 up, got 0.5'],
  [sheet, { x: 0, y: 0, width: 1, height: 1 }, {}, 'box.w: expected a number, got nothing'],
  [sheet, box, { turns: 0.25 }, 'turns: expected a whole number, got 0.25'],
  [sheet, box, { flipX: 1 }, 'flipX: expected true or false, got 1'],
  [file, box, {}, "image: expected { width, height, data }: decode a file's bytes with loadImage"],
  [sheet, { aspect: 0 }, {}, 'box.aspect: expected a number above 0, got 0'],
])('a bad argument is named (%#)', (image: any, part: any, options: any, message) => {
  const code = /^(box|image)/.test(message) ? 'INVALID_SCENE' : 'INVALID_OPTION';
  expect(refusal(() => crop(image, part, options))).toBe(`${code} crop ${message}`);
});
