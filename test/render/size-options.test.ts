import { canvas, circle, rect, svg, type Scene, type SizeOptions } from 'sceneprint';
import { png, rgba } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { pixelAt } from '../support/decode';
import { skiaContext, throughResvg, throughSkia } from '../support/peers';
import { refusal } from '../support/refusal';

const [RED, BLUE, WHITE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];
/** 40×20, blue, with a red right half that runs over every edge there. */
const FLAG = [rect(0, 0, 40, 20, 'blue'), rect(20, -50, 99, 99, 'red')];

test.each<[SizeOptions, number, number]>([
  [{}, 40, 20],
  [{ scale: 2.5 }, 100, 50],
  [{ width: 10 }, 10, 5],
  [{ height: 30 }, 60, 30],
  [{ width: 30, height: 70 }, 30, 70],
  [{ scale: 0.001 }, 1, 1],
])('%j gives %i×%i', (options, width, height) => {
  expect(throughResvg(svg(options).render(FLAG))).toMatchObject({ width, height });
  expect(rgba(options).render(FLAG)).toMatchObject({ width, height });
});

describe.each<[string, (scene: Scene, options: SizeOptions) => any]>([
  ['svg', (scene, options) => throughResvg(svg(options).render(scene))],
  ['canvas', (scene, options) => throughSkia(scene, undefined, options)],
  ['rgba', (scene, options) => rgba(options).render(scene)],
])('%s', (_, paint) => {
  const square = { width: 40, height: 40 };
  const column = (image: any) => [9, 10, 29, 30].map((y) => pixelAt(image, 30, y));

  test("centres and clips the picture, and pads with the scene's background", () => {
    expect(column(paint(FLAG, square))).toEqual([BLUE, RED, RED, BLUE]);
  });

  test('puts `background` in the padding and under the scene', () => {
    const options = { ...square, background: 'white' };
    expect(column(paint(FLAG, options))).toEqual([WHITE, RED, RED, WHITE]);
    expect(pixelAt(paint([circle(20, 20, 20, 'red')], options), 0, 0)).toEqual(WHITE);
  });

  test('leaves the padding clear if the scene has no background', () => {
    expect(pixelAt(paint([rect(1, 1, 39, 19, 'red')], square), 20, 5)[3]).toBe(0);
  });

  test('shows no seam between 7×7 touching cells at 100 px, when crisp', () => {
    const cells = Array.from({ length: 49 }, (_, i) =>
      rect(6 - (i % 7), Math.floor(i / 7), 1, 1, 'red'),
    );
    const { data } = paint(cells, { width: 100, height: 100, crisp: true });
    expect(Buffer.from(data).equals(Buffer.alloc(40_000, Buffer.from(RED)))).toBe(true);
  });

  test('keeps one pixel of a thin Rect when crisp, and fades it when not', () => {
    const scene = [FLAG[0], rect(5.1, 0, 0.25, 20, 'red')];
    expect(pixelAt(paint(scene, { crisp: true }), 5, 5)).toEqual(RED);
    expect(Math.abs(pixelAt(paint(scene, {}), 5, 5)[0] - 64)).toBeLessThan(16);
  });

  test('draws a Rect of width -2 to the left', () => {
    const image = paint([FLAG[0], rect(6, 0, -2, 20, 'red')], {});
    expect([3, 4, 5, 6].map((x) => pixelAt(image, x, 5))).toEqual([BLUE, RED, RED, BLUE]);
  });

  test('is not changed by a translucent Rect far outside, padded or not', () => {
    for (const options of [{}, square]) {
      const [far, plain] = [[FLAG[0], rect(1000, 1000, 9, 9, '#f008')], [FLAG[0]]];
      expect(paint(far, options).data).toEqual(paint(plain, options).data);
    }
  });

  test('draws shapes that span a billion units', () => {
    for (const vast of [rect(-1e9, -1e9, 2e9, 2e9, 'red'), circle(0, 0, 1e9, 'red')]) {
      expect(pixelAt(paint([FLAG[0], vast], {}), 5, 5)).toEqual(RED);
    }
  });
});

describe.each<[string, (options: any) => any]>([
  ['svg', svg],
  ['canvas', (options) => canvas(skiaContext(1, 1), options)],
  ['png', png],
])('%s refuses', (_, make) => {
  test.each<[object, string]>([
    ...[0, NaN, -1, 1.5, '9'].map((width): [object, string] => [{ width }, 'INVALID_OPTION width']),
    [{ width: 1e6 }, 'LIMIT_EXCEEDED width'],
    [{ height: 16_385 }, 'LIMIT_EXCEEDED height'],
    [{ scale: 0 }, 'INVALID_OPTION scale'],
    [{ scale: 2, height: 9 }, 'scale: cannot be given together with height'],
    [{ background: 'gren' }, 'background: "gren"'],
    [{ crisp: 'yes' }, 'INVALID_OPTION crisp'],
    [{ scale: 1000 }, 'limit of 16,384'],
    [{ width: 16_000 }, 'limit of 64,000,000'],
  ])('%o', (options, words) => expect(refusal(() => make(options).render(FLAG))).toContain(words));
});
