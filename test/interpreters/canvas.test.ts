// On Skia. The same promises are held against Chromium in test/browser/pictures.test.ts.
import { canvas, circle, drawScene, pixels, rect, sprite, text } from 'sceneprint';
import { expect, test, vi } from 'vitest';
import { pixelAt } from '../support/decode';
import { freeze } from '../support/freeze';
import { skiaContext } from '../support/peers';
import { refusal } from '../support/refusal';

const read = (ctx: ReturnType<typeof skiaContext>) => ctx.getImageData(0, 0, 50, 50);
const SIZE = { width: 21, height: 21 };
const SCENE = freeze([
  ...Array.from({ length: 9 }, (_, i) =>
    rect((i % 3) * 7, Math.floor(i / 3) * 7, 7, 7, i % 2 ? 'white' : '#00f8'),
  ),
  circle(20, 20, 6, '#f008'),
  sprite(1, 1, ['r'], { r: 'red' }, 3),
  text(2, 18, 'a', 'red', 8, 'center'),
]);

test.each([1.5, 2])('a checkerboard at ratio %s is the same when drawn twice', (ratio) => {
  const ctx = skiaContext(50, 50);
  ctx.scale(ratio, ratio);
  const [first, second] = [1, 2].map(
    () => (canvas(ctx).render(SCENE, { width: 20, height: 20 }), read(ctx)),
  );
  expect(pixelAt(first, 10 * ratio, 2 * ratio)).toEqual([255, 255, 255, 255]);
  expect(second.data).toEqual(first.data);
});

test('the context paints afterwards as if nothing had been drawn', () => {
  const [used, fresh] = [true, false].map((draws) => {
    const ctx = Object.assign(skiaContext(50, 50), {
      fillStyle: 'teal',
      textAlign: 'end',
      textBaseline: 'top',
    });
    ctx.font = '30px "DejaVu Sans Mono"';
    ctx.translate(2, 3);
    if (draws) canvas(ctx, { scale: 1.5 }).render(SCENE, SIZE);
    ctx.clearRect(0, 0, 50, 50);
    ctx.fillText('HH', 45, 10);
    return [ctx.imageSmoothingEnabled, read(ctx).data];
  });
  expect(used).toEqual(fresh);
});

test("the context's own text settings do not move the text", () => {
  const [plain, set] = [skiaContext(50, 50), skiaContext(50, 50)];
  Object.assign(set, {
    textAlign: 'right',
    textBaseline: 'top',
    direction: 'rtl',
    letterSpacing: '5px',
    wordSpacing: '9px',
  });
  for (const ctx of [plain, set])
    canvas(ctx).render([text(2, 18, 'a b!', 'red', 16)], { width: 50, height: 50 });
  const expected = read(plain).data;
  expect(read(set).data.every((byte, i) => byte === expected[i])).toBe(true);
});

test('nothing outside the picture is touched, and nothing at all for a bad scene', () => {
  const ctx = Object.assign(skiaContext(50, 50), { fillStyle: 'lime' });
  ctx.fillRect(0, 0, 50, 50);
  refusal(() => canvas(ctx).render([...SCENE, rect(0, 0, 1, 1, 'gren')], SIZE));
  expect(pixelAt(read(ctx), 2, 2)).toEqual([0, 255, 0, 255]);
  canvas(ctx).render(SCENE, SIZE);
  expect(pixelAt(read(ctx), 21, 20)).toEqual([0, 255, 0, 255]);
});

test('Pixels is one bitmap draw, under the transform and alpha', () => {
  const ctx = Object.assign(skiaContext(50, 50), { globalAlpha: 0.4 });
  const [draws, fills] = [vi.spyOn(ctx, 'drawImage'), vi.spyOn(ctx, 'fillRect')];
  ctx.translate(10, 0);
  canvas(ctx).render([sprite(0, 0, ['rb'], { r: 'red', b: 'blue' }, 10)]);
  expect([draws.mock.calls.length, fills.mock.calls.length]).toEqual([1, 0]);
  expect([19, 20].map((x) => pixelAt(read(ctx), x, 5))).toEqual([
    [255, 0, 0, 102],
    [0, 0, 255, 102],
  ]);
});

test('drawScene checks at once, and draws later what canvas draws', () => {
  expect(refusal(() => drawScene([rect(0, 0, 1, 1, 'gren')]))).toContain('scene[0].color');
  const [direct, later] = [skiaContext(50, 50), skiaContext(50, 50)];
  canvas(direct, { scale: 2 }).render(SCENE, SIZE);
  drawScene(SCENE, { scale: 2, viewport: SIZE })(later);
  expect(read(later).data).toEqual(read(direct).data);
});

test('a canvas in place of its context is refused', () => {
  const element = skiaContext(9, 9).canvas as any;
  expect(refusal(() => canvas(element))).toContain("getContext('2d')");
  expect(refusal(() => drawScene([])(null as any))).toContain('INVALID_OPTION ctx');
});

test('sprites that share an image share one bitmap', () => {
  const ctx = skiaContext(50, 50);
  const drawImage = vi.spyOn(ctx, 'drawImage');
  const { image } = sprite(0, 0, ['ab'], { a: 'red', b: 'blue' });
  const upright = { ...image, width: 1, height: 2 };
  canvas(ctx).render([image, image, upright].map((it, i) => pixels(i * 10, 0, 10, 10, it)));
  const [first, second, third] = drawImage.mock.calls.map(([bitmap]) => bitmap);
  expect(second).toBe(first);
  expect(third).toMatchObject({ width: 1, height: 2 });
});
