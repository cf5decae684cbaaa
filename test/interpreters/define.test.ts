import fc from 'fast-check';
import {
  circle,
  defineInterpreter,
  pixels,
  polygon,
  rect,
  sprite,
  text,
  roundRect,
} from 'sceneprint';
import { describe, expect, test } from 'vitest';
import { freeze } from '../support/freeze';
import { skiaContext } from '../support/peers';
import { refusal } from '../support/refusal';

/** An interpreter that returns what its handlers got. */
const taking = (...more: string[]) =>
  defineInterpreter<any, any[]>({
    shapes: Object.fromEntries(['Rect', 'Text', ...more].map((tag) => [tag, (it) => it])) as any,
    combine: (parts) => [...parts],
  });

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

describe('lowering', () => {
  test.each([0.4, 20, 900])('a Circle of radius %s keeps its rim, and as Rects its area', (r) => {
    const scene = [circle(r, r, r, '#ff000080')];
    const [outline] = taking('Polygon').render(scene);
    for (const { x, y } of outline.points) expect(Math.hypot(x - r, y - r) / r).toBeCloseTo(1);
    const area = taking()
      .render(scene)
      .reduce((sum, { w, h }) => sum + w * h, 0);
    expect(area / (Math.PI * r * r)).toBeCloseTo(1, 1);
  });

  test('a Polygon becomes Rects that cover once what Skia calls inside', () => {
    const at = fc.integer({ min: -10, max: 30 });
    fc.assert(
      fc.property(
        fc.array(fc.record({ x: at, y: at }), { minLength: 3, maxLength: 7 }),
        (points) => {
          const rects = taking().render([polygon(points, 'red')], { width: 20, height: 20 });
          const ctx = skiaContext(1, 1);
          for (const { x, y } of points) ctx.lineTo(x, y);
          return Array.from({ length: 400 }).every((_, i) => {
            // No edge between whole points passes through these.
            const [x, y] = [(i % 20) + 0.5061, Math.floor(i / 20) + 0.5];
            const over = rects.filter(
              (it) => x > it.x && x < it.x + it.w && y > it.y && y < it.y + it.h,
            );
            return over.length === Number(ctx.isPointInPath(x, y, 'nonzero'));
          });
        },
      ),
    );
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
    expect(rects.reduce((sum, { w, h }) => sum + w * h, 0)).toBeCloseTo(600);
  });
});

test('a huge Circle is lowered to its true edge', () => {
  const [r, angle] = [1e6, -Math.PI / 2 + Math.PI / 512];
  const huge = circle(50 - r * Math.cos(angle), 50 - r * Math.sin(angle), r, 'red');
  const strips = taking().render([huge], { width: 100, height: 100 });
  expect(Math.abs(Math.min(...strips.map(({ y }) => y)) - 50)).toBeLessThanOrEqual(1);
});

test('the equal strips of a lowered Polygon are joined', () => {
  const rects = defineInterpreter({
    shapes: { Rect: (it) => it, Text: (it) => it },
    combine: (it) => it,
  });
  const strips = rects.render([roundRect(10, 10, 100, 80, 5, 'red')]);
  expect(strips).toHaveLength(11);
  expect(strips[5]).toMatchObject({ x: 10, y: 15, w: 100, h: 70 });
});
