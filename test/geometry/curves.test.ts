import fc from 'fast-check';
import { circle, parseScene, path, stroke, type Path, type Point, type Polygon } from 'sceneprint';
import { expect, test } from 'vitest';
import { pointAt, stepsAlong } from '../../src/geometry/curves';

const lowered = (figure: Path) => parseScene([figure]).at(-1) as Polygon;

const coordinate = fc.integer({ min: 0, max: 100 });
const point = fc.record({ x: coordinate, y: coordinate });
const curve = fc.tuple(point, point, point, point);

/** By de Casteljau's construction. */
function at(points: readonly Point[], t: number): Point {
  const mixed = points
    .slice(1)
    .map(({ x, y }, i) => ({ x: x * t + points[i].x * (1 - t), y: y * t + points[i].y * (1 - t) }));
  return mixed.length === 1 ? mixed[0] : at(mixed, t);
}

const samples = (points: readonly Point[], count: number) =>
  Array.from({ length: count + 1 }, (_, i) => at(points, i / count));

function distanceTo(line: readonly Point[], { x, y }: Point) {
  let least = Infinity;
  for (let i = 1; i < line.length; i++) {
    const [a, dx, dy] = [line[i - 1], line[i].x - line[i - 1].x, line[i].y - line[i - 1].y];
    const t = Math.max(
      0,
      Math.min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy) || 0),
    );
    least = Math.min(least, (a.x + t * dx - x) ** 2 + (a.y + t * dy - y) ** 2);
  }
  return Math.sqrt(least);
}

function windingAt(outline: readonly Point[], { x, y }: Point) {
  let winding = 0;
  for (let i = 0, a = outline[outline.length - 1]; i < outline.length; a = outline[i++]) {
    const b = outline[i];
    if (a.y <= y !== b.y <= y && a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x) > x)
      winding += Math.sign(b.y - a.y);
  }
  return winding;
}

test('a flattened curve stays near the true one', () =>
  fc.assert(
    fc.property(curve, (controls) => {
      const [from, c1, c2, to] = controls;
      const cubic = { from, c1, c2, to };
      const line = [from, ...stepsAlong(cubic, 0.025).map((t) => pointAt(cubic, t))];
      const worst = Math.max(...samples(controls, 100).map((it) => distanceTo(line, it)));
      expect(worst).toBeLessThan(0.025 * 2);
    }),
  ));

test('smoothness takes few points, and as many at any size', () => {
  // A circle of 1,000 px needs 100 sides to stay within a quarter of a pixel.
  for (const r of [1e-6, 1, 1e6]) {
    const disc = lowered(
      path(`M0 0a${r} ${r} 0 0 1 ${2 * r} 0a${r} ${r} 0 0 1 ${-2 * r} 0`, 'red'),
    );
    expect(disc.points.length).toBeGreaterThanOrEqual(100);
    expect(disc.points.length).toBeLessThanOrEqual(104);
    expect(lowered(stroke(circle(0, 0, r, 'red'), r / 5, 'red')).points.length).toBeLessThanOrEqual(
      212,
    );
  }
  expect(lowered(path('M0 0C1 1 2 2 90 90V0', 'red')).points).toHaveLength(3);
});

test('a round stroke covers what lies within half its width of a curve, however tight', () =>
  fc.assert(
    fc.property(
      curve,
      fc.integer({ min: 2, max: 120 }),
      fc.boolean(),
      (controls, width, closed) => {
        const [from, ...rest] = controls.map(({ x, y }) => `${x} ${y}`);
        const d = `M${from}C${rest.join(' ')}${closed ? 'Z' : ''}`;
        const { points } = lowered(stroke(d, width, 'red', { cap: 'round', join: 'round' }));
        const line = [...samples(controls, 100), ...(closed ? [controls[0]] : [])];
        const wrong = [];
        for (let i = 0; i < 100; i++) {
          const probe = { x: (i % 10) * 14.01 - 20, y: Math.floor(i / 10) * 14.01 - 20.003 };
          const depth = width / 2 - distanceTo(line, probe);
          if (Math.abs(depth) > 0.15 && depth > 0 !== (windingAt(points, probe) !== 0))
            wrong.push(probe);
        }
        expect(wrong).toEqual([]);
      },
    ),
  ));
