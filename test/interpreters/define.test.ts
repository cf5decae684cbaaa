import fc from 'fast-check';
import { circle, clip, defineInterpreter, fade, gradient, group, line, path } from 'sceneprint';
import { pixels, polygon, rect, regularPolygon, roundRect, shadow, sprite } from 'sceneprint';
import { text, translate, type Scene } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { typeset } from 'sceneprint/text';
import { describe, expect, test } from 'vitest';
import { many, TILES } from '../bench/everyday-scenes';
import { font } from '../support/fonts';
import { freeze } from '../support/freeze';
import { onSkia, taking } from '../support/handlers';
import { skiaContext } from '../support/peers';
import { photograph } from '../support/photograph';
import { distance } from '../support/reference';
import { refusal } from '../support/refusal';

test('handlers get normalised shapes in order, and none of zero size', () => {
  const scene = freeze([
    text(1, 2, 'a\nb', 'RED', 3),
    rect(0, 0, 0, 5, 'red'),
    rect(5, 5, -2, 2, '#00f8'),
  ]);
  expect(taking().render(scene)).toEqual([
    text(1, 2, 'a b', '#ff0000', 3),
    rect(3, 5, 2, 2, '#0000ff88'),
  ]);
});

test("combine gets the viewport that was given, or else the scene's", () => {
  const { render } = defineInterpreter({
    shapes: { Rect: String, Text: String },
    combine: (_, it) => it,
  });
  expect(render([rect(0, 0, 4, 3, 'red')])).toEqual({ width: 4, height: 3 });
  expect(render([], { width: 9, height: 8 })).toEqual({ width: 9, height: 8 });
});

test('a shape that has a handler is not lowered', () => {
  const scene = [circle(5, 5, 5, '#ff0000'), sprite(0, 0, ['r'], { r: 'red' })];
  expect(taking('Circle', 'Pixels').render(scene)).toEqual(scene);
});

test('a missing handler is refused at once, and an error in a handler passes through', () => {
  const [shapes, mine] = [{ Rect: String } as any, new Error('mine')];
  expect(refusal(() => defineInterpreter({ shapes, combine: String }))).toContain('shapes.Text');
  const Text = () => {
    throw mine;
  };
  const { render } = defineInterpreter({ shapes: { ...shapes, Text }, combine: String });
  expect(() => render([text(0, 9, 'a', 'red', 9)])).toThrow(mine);
});

const opacityOf = ({ color }) => parseInt(color.slice(7) || 'ff', 16) / 255;
const inkOf = (it) => it.w * it.h * opacityOf(it);

describe('lowering', () => {
  test.each([0.4, 20, 900])('a Circle of radius %s keeps its rim, and as Rects its area', (r) => {
    const scene = [circle(r, r, r, '#ff0000')];
    const [outline] = taking('Polygon').render(scene);
    for (const { x, y } of outline.points) expect(Math.hypot(x - r, y - r) / r).toBeCloseTo(1);
    const area = taking()
      .render(scene)
      .reduce((sum, it) => sum + inkOf(it), 0);
    expect(area / (Math.PI * r * r)).toBeCloseTo(1, 1);
  });

  test('a triangle becomes Rects that cover each unit once, by as much as lies inside for Skia', () => {
    const at = fc.integer({ min: -10, max: 30 });
    const point = fc.record({ x: at, y: at });
    fc.assert(
      fc.property(fc.tuple(point, point, point), (points) => {
        const rects = taking().render([polygon(points, 'red')], { width: 20, height: 20 });
        const ctx = skiaContext(160, 160);
        for (const { x, y } of points) ctx.lineTo(8 * x, 8 * y);
        ctx.fill();
        const { data } = ctx.getImageData(0, 0, 160, 160);
        return Array.from({ length: 400 }).every((_, i) => {
          const [x, y] = [i % 20, Math.floor(i / 20)];
          const over = rects.filter(
            (it) => x >= it.x && x < it.x + it.w && y >= it.y && y < it.y + it.h,
          );
          let inside = 0;
          for (let j = 0; j < 64; j++)
            inside += data[4 * (160 * (8 * y + (j >> 3)) + 8 * x + (j & 7)) + 3];
          return (
            over.length < 2 &&
            Math.abs((over[0] ? opacityOf(over[0]) : 0) - inside / 64 / 255) < 0.05
          );
        });
      }),
    );
  });

  test.each([0, 0.3, 1, Math.PI / 2])('a hairline at angle %s keeps its ink', (angle) => {
    const hairline = line(
      10.1,
      10.1,
      10.1 + 50 * Math.cos(angle),
      10.1 + 50 * Math.sin(angle),
      0.1,
      'red',
    );
    const rects = taking().render([hairline], { width: 70, height: 70 });
    expect(rects.reduce((sum, it) => sum + inkOf(it), 0)).toBeCloseTo(5, 0);
  });

  test('small text keeps the ink of every unit', () => {
    const scene = [
      rect(0, 0, 90, 16, 'white'),
      ...typeset(2, 10.3, 'Tiny - E = 1.5, _ok_', { size: 6, color: 'black', font: font('inter') })
        .scene,
    ];
    expect(distance(onSkia([]).render(scene), rgba().render(scene)).worst).toBeLessThan(40);
  });

  test('an image gives a Rect for each unit at most', () => {
    const rects = taking().render([pixels(3.3, 4.6, 28, 28, photograph(512, 512, 1))]);
    expect(rects.length).toBeGreaterThan(400);
    expect(rects.length).toBeLessThanOrEqual(28 * 28);
  });

  test('so does each stone of a Go board, shaded and with a shadow', () => {
    const stones = many(180, (i) => {
      const [x, y] = [30 + 30 * (i % 19), 30 + 30 * Math.floor(i / 19)];
      const disc = circle(x, y, 14, 'black');
      return [
        ...shadow(disc, { blur: 2 }),
        clip(gradient(x - 14, y - 14, 28, 28, ['white', 'gray'], { radial: true }), disc),
      ];
    });
    const rects = taking().render(stones.flat(), { width: 600, height: 600 });
    expect(rects.length / 180).toBeLessThanOrEqual(28 * 28 + 34 * 34);
  });

  test.each<[string, (tiles: Scene) => Scene]>([
    ['flat', (it) => it],
    ['in a Group', (it) => [group(it)]],
  ])('handlers get only the tiles that show of a map that is %s', (_, wrap) => {
    const tiles = many(10_000, (i) =>
      pixels(32 * (i % 100), 32 * Math.floor(i / 100), 32, 32, TILES[i % 6]),
    );
    const view = translate(wrap(tiles), -640, -960);
    expect(taking('Pixels').render(view, { width: 480, height: 320 })).toHaveLength(15 * 10);
  });

  test('a Path handler gets Circles and Polygons too, and only absolute M, L, C and Z', () => {
    const scene = [
      circle(9, 9, 9, 'red'),
      regularPolygon(9, 9, 9, 5, 'red'),
      path('m1 1h9q2 2 0 4t1 1a3 3 0 014 4z', 'red'),
    ];
    const parts = taking('Path').render(scene);
    expect(parts.map(({ tag }) => tag)).toEqual(['Path', 'Path', 'Path']);
    for (const { d } of parts) expect(d).toMatch(/^M[-\d.e MLCZ]+$/);
  });

  test('a Group handler gets the parts of the children, and what applies to them', () => {
    const pair = [rect(0, 0, 9, 9, '#ff0000'), circle(9, 9, 5, '#0000ff')];
    const [faded] = taking('Group', 'Circle').render(fade(pair, 0.5));
    expect(faded).toEqual({
      tag: 'Group',
      opacity: 0.5,
      transform: [1, 0, 0, 1, 0, 0],
      parts: pair,
    });
  });

  test('Pixels become a Rect for each run, without the clear ones', () => {
    expect(
      taking().render([sprite(10, 20, ['rr.b', '...r'], { r: 'red', b: '#00f8' }, 2)]),
    ).toEqual([
      rect(10, 20, 4, 2, '#ff0000'),
      rect(16, 20, 2, 2, '#0000ff88'),
      rect(16, 22, 2, 2, '#ff0000'),
    ]);
  });

  test('a vast Circle is cut to the viewport, and an empty image gives nothing', () => {
    const scene = [
      circle(0, 0, 1e12, 'red'),
      pixels(0, 0, 9, 9, { width: 0, height: 0, data: [] }),
    ];
    const rects = taking().render(scene, { width: 30, height: 20 });
    // What is cut keeps a margin of two units.
    expect(rects).toEqual([rect(-2, -2, 34, 24, '#ff0000')]);
  });
});

test('a vast figure reaches a Path handler as its part near the viewport', () => {
  const vast = [circle(0, 0, 1e200, 'red'), regularPolygon(0, 0, 1e14, 3, 'red')];
  for (const figure of vast) {
    const { data } = onSkia(['Path']).render([figure], { width: 4, height: 4 });
    expect(Array.from(data)).toEqual(many(16, () => [255, 0, 0, 255]).flat());
  }
});

test('a huge Circle is lowered to its true edge', () => {
  const [r, angle] = [1e6, -Math.PI / 2 + Math.PI / 512];
  const huge = circle(50 - r * Math.cos(angle), 50 - r * Math.sin(angle), r, 'red');
  const strips = taking().render([huge], { width: 100, height: 100 });
  expect(Math.abs(Math.min(...strips.map(({ y }) => y)) - 50)).toBeLessThanOrEqual(1);
});

test('the equal runs of a lowered figure are joined', () => {
  const rects = taking().render([roundRect(10, 10, 100, 80, 5, 'red')]);
  expect(rects).toContainEqual(rect(10, 15, 100, 70, '#ff0000'));
  expect(rects.length).toBeLessThan(60);
});

describe('too much work is refused before any handler runs, naming the handler to add', () => {
  const viewport = { width: 4000, height: 4000 };
  const wave = path(`M0 0${'c4000 0 4000 8 0 8'.repeat(400)}`, 'red');
  const photo = pixels(0, 0, 4000, 4000, photograph(64, 64, 1));
  test.each<[string, string[], Scene]>([
    ['Polygon', [], many(3000, (i) => circle(2000, 2000, 1000 + i / 4, 'red'))],
    ['Pixels', [], many(100, () => photo)],
    ['Path', ['Polygon'], many(5000, () => wave)],
    [
      'Group',
      ['Path'],
      many(1000, () => clip(wave, regularPolygon(900, 900, 900, 5, 'red'))).flat(),
    ],
  ])('%s', (missing, handlers, scene) => {
    const never = () => expect.unreachable();
    const shapes = Object.fromEntries(['Rect', 'Text', ...handlers].map((tag) => [tag, never]));
    const { render } = defineInterpreter({ shapes: shapes as any, combine: never });
    expect(refusal(() => render(scene, viewport))).toContain(`add a ${missing} handler`);
    expect(taking(...handlers, missing).render(scene, viewport)).toHaveLength(scene.length);
  });
});
