import fc from 'fast-check';
import { circle, newGame, pixels, polygon, rect, scale, sprite, text, view } from 'sceneprint';
import { png, rgba, thumbnail } from 'sceneprint/png';
import { describe, expect, test, vi } from 'vitest';
import { confetti } from '../bench/scenes';
import { decodePng, pixelAt } from '../support/decode';
import { freeze } from '../support/freeze';
import { anyShape, sizes, VIEWPORT } from '../support/random-scenes';
import { sameBytes } from '../support/reference';

const draw = (scene, options = {}, viewport?) =>
  decodePng(png(options).render(freeze(scene), viewport));
const alphas = (image) => [...image.data].filter((_, i) => i % 4 === 3);
const refusal = (code: string, message: string) =>
  expect.objectContaining({
    name: 'SceneprintError',
    code,
    message: expect.stringContaining(message),
  });

describe('the file', () => {
  const swatches = (count: number, alpha = '') =>
    Array.from({ length: count }, (_, i) =>
      rect(i, 0, 1, 1, `#${(i * 4099).toString(16).padStart(6, '0')}${alpha}`),
    );

  test.each([
    [256, '', 'a palette', 3],
    [256, '80', 'a palette', 3],
    [257, '', 'RGB', 2],
    [257, '80', 'RGBA', 6],
  ])('of %i colours with alpha "%s" is %s PNG, and loses nothing', (count, alpha, _, colorType) => {
    const bytes = png().render(swatches(count, alpha), { width: count, height: 1 });
    expect(bytes[25]).toBe(colorType);
    const expected = swatches(count, alpha || 'ff').map(({ color }) => color.slice(1));
    expect(Buffer.from(decodePng(bytes).data).toString('hex')).toBe(expected.join(''));
  });

  test('decodes to the pixels of rgba, for any scene', () => {
    fc.assert(
      fc.property(fc.array(anyShape), sizes, (scene, options) => {
        expect(
          sameBytes(
            draw(scene, options, VIEWPORT).data,
            rgba(options).render(scene, VIEWPORT).data,
          ),
        ).toBe(true);
      }),
    );
  });

  test('is never overwritten by a later call', () => {
    const results = [thumbnail(newGame(1)), rgba().render(view(newGame(1))).data as Uint8Array];
    const copies = results.map((bytes) => Uint8Array.from(bytes));
    thumbnail({ ...newGame(2), status: 'Won' });
    rgba().render([rect(0, 0, 400, 400, 'red')]);
    results.forEach((bytes, i) => expect(sameBytes(bytes, copies[i])).toBe(true));
    expect(results[0].buffer.byteLength).toBe(results[0].length);
  });

  test('is the same whatever was rendered before it', async () => {
    const crowds = fc.sample(fc.array(anyShape, { minLength: 40, maxLength: 40 }), 8);
    const alone = (interpreter) =>
      crowds.flat().map((shape) => interpreter.render([shape], VIEWPORT));
    const first = alone(png());
    vi.resetModules();
    const fresh = (await import('sceneprint/png')).png();
    for (const crowd of crowds) fresh.render(crowd.slice(0, 12), VIEWPORT);
    expect(alone(fresh).filter((bytes, i) => !sameBytes(bytes, first[i]))).toEqual([]);
  });

  test('is the same from the thread that takes over in a long synchronous loop', () => {
    const scene = [...confetti(1, 20), text(10, 50, 'thread', 'black', 30)];
    const files = Array.from({ length: 5 }, () => png({ width: 1200 }).render(scene));
    expect(files.filter((bytes) => !sameBytes(bytes, files[0]))).toEqual([]);
  });
});

describe('the picture', () => {
  test('gives an edge pixel the exact share that a Rect covers', () => {
    const image = draw([rect(0.25, 0.5, 2.25, 1.5, 'red')], {}, { width: 3, height: 2 });
    expect(alphas(image)).toEqual([96, 128, 64, 191, 255, 128]);
    expect(pixelAt(image, 0, 0)).toEqual([255, 0, 0, 96]);
  });

  test('blends translucent shapes in order, also over nothing', () => {
    const image = draw(
      [rect(0, 0, 1, 1, 'white'), rect(0, 0, 2, 1, '#ff000080'), rect(0, 0, 2, 1, '#0000ff80')],
      {},
      { width: 2, height: 1 },
    );
    expect([pixelAt(image, 0, 0), pixelAt(image, 1, 0)]).toEqual([
      [127, 63, 191, 255],
      [85, 0, 170, 192],
    ]);
  });

  test('is as without a translucent shape that lies far outside', () => {
    const ground = rect(0, 0, 100, 100, 'navy');
    const far = [
      rect(1000, 1000, 50, 50, '#ff000080'),
      circle(-900, 0, 9, '#ff000080'),
      text(0, 1000, 'x', '#ff000080', 9),
    ];
    expect(png().render([ground, ...far])).toEqual(png().render([ground]));
  });

  test('has no seam between 7×7 touching cells at 100 px when crisp', () => {
    const cells = Array.from({ length: 49 }, (_, i) =>
      rect((i % 7) * 10, Math.floor(i / 7) * 10, 10, 10, '#123456'),
    );
    const { data } = draw(cells, { width: 100, crisp: true }, { width: 70, height: 70 });
    expect(Buffer.from(data).toString('hex')).toBe('123456ff'.repeat(10_000));
  });

  test('keeps a pixel of a thin Rect when crisp, and extends a negative width the other way', () => {
    const viewport = { width: 4, height: 1 };
    expect(alphas(draw([rect(1.6, 0, 0.1, 1, 'red')], { crisp: true }, viewport))).toEqual([
      0, 255, 0, 0,
    ]);
    expect(alphas(draw([rect(3, 0, -2, 1, 'red')], {}, viewport))).toEqual([0, 255, 255, 0]);
  });

  test('pads with the background, and keeps shapes out of the padding', () => {
    const scene = [rect(0, 0, 10, 10, 'blue'), circle(5, 5, 30, 'red')];
    const row = (options) =>
      [4, 5, 14, 15].map((x) =>
        pixelAt(draw(scene, { width: 20, height: 10, ...options }), x, 5).join(),
      );
    const [red, blue, lime] = ['255,0,0,255', '0,0,255,255', '0,255,0,255'];
    expect(row({})).toEqual([blue, red, red, blue]);
    expect(row({ background: 'lime' })).toEqual([lime, red, red, lime]);
  });

  test('has no faint last row when the height is rounded up', () => {
    const image = draw([sprite(0, 0, ['rrr', 'rrr'], { r: 'red' })], { width: 10 });
    expect([image.height, ...new Set(alphas(image))]).toEqual([7, 255]);
  });

  test('scales Pixels by nearest neighbour, under and over other shapes', () => {
    const stripes = sprite(0, 0, ['r.b'], { r: 'red', b: '#0000ff80' }, 1);
    const image = draw([rect(0, 0, 3, 1, 'white'), stripes], { width: 7 });
    expect([0, 1, 2, 4, 5, 6].map((x) => pixelAt(image, x, 0).slice(0, 3).join())).toEqual([
      '255,0,0',
      '255,0,0',
      '255,255,255',
      '255,255,255',
      '127,127,255',
      '127,127,255',
    ]);
    const amid = draw([
      ...confetti(1, 60),
      pixels(0, 0, 20, 20, stripes.image),
      circle(0, 0, 3, 'lime'),
    ]);
    expect([pixelAt(amid, 0, 0), pixelAt(amid, 2, 10)]).toEqual([
      [0, 255, 0, 255],
      [255, 0, 0, 255],
    ]);
  });
});

describe('bad input', () => {
  const board = newGame(1);

  test.each([
    [
      {
        snake: [
          { x: 1, y: 1 },
          { x: 2, y: 1 },
          { x: '7', y: 1 },
        ],
      },
      'INVALID_STATE',
      'snake[2].x: expected a number, got "7"',
    ],
    [{ apple: { x: 1 } }, 'INVALID_STATE', 'apple.y: expected a number, got nothing'],
    [{ status: 'playing' }, 'INVALID_STATE', 'status: expected one of "Playing"'],
    [{ score: null }, 'INVALID_STATE', 'score: expected a number, got null'],
    [{ width: 513 }, 'LIMIT_EXCEEDED', 'width: 513 cells is over the limit of 512'],
  ])('thumbnail names the fault in a board with %j', (fields, code, message) => {
    expect(() => thumbnail({ ...board, ...fields } as any)).toThrow(refusal(code, message));
  });

  test.each([0, NaN, -1, 1e6])('a width of %d is refused by name', (width) => {
    expect(() => thumbnail(board, { width })).toThrow(/^width: /);
  });

  const largest = rect(0, 0, 8000, 8000, 'white');
  const star = Array.from({ length: 200_000 }, (_, i) => ({
    x: (i * 7919) % 100,
    y: (i % 2) * 100,
  }));
  test.each([
    [
      'thousands of full-size translucent shapes',
      [largest, ...Array(3000).fill(circle(4000, 4000, 4000, '#ff000080'))],
    ],
    [
      'an outline that crosses the picture without end',
      [largest, ...scale(polygon(star, 'red'), 80)],
    ],
  ])('a scene of %s is refused', (_, scene) => {
    expect(() => png().render(scene)).toThrow(refusal('LIMIT_EXCEEDED', 'pixels of painting'));
  });

  test('text of a huge size is refused by its place', () => {
    expect(() => png().render([largest, text(0, 100, 'W', 'red', 1e9)])).toThrow(
      refusal('LIMIT_EXCEEDED', 'scene[1].size'),
    );
  });
});
