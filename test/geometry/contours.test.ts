import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import {
  parseScene,
  polygon,
  rotate,
  scale,
  translate,
  type Point,
  type Polygon,
} from 'sceneprint';
import { loadFont, typeset } from 'sceneprint/text';
import { expect, test } from 'vitest';
import { bridged, contoursOf } from '../../src/geometry/contours';
import { FONT_FILE } from '../support/peers';

const contour = (max: number, dx = 0) =>
  fc.uniqueArray(
    fc.record({ x: fc.integer({ min: dx, max: dx + max }), y: fc.integer({ min: 0, max }) }),
    {
      minLength: 3,
      maxLength: 6,
      selector: ({ x, y }) => `${x} ${y}`,
    },
  );

/** How many more times each edge is walked one way than the other. The fill depends on this alone. */
function netEdges(contours: readonly (readonly Point[])[]) {
  const net = new Map<string, number>();
  for (const points of contours) {
    points.forEach((to, i) => {
      const [a, b] = [points.at(i - 1)!, to].map(({ x, y }) => `${x},${y}`);
      const key = [a, b].sort().join(' ');
      if (a !== b) net.set(key, (net.get(key) ?? 0) + (a < b ? 1 : -1));
    });
  }
  return [...net].filter(([, count]) => count !== 0).sort();
}

test('bridges add nothing and take nothing away, also where contours touch', () =>
  fc.assert(
    fc.property(fc.array(contour(3), { minLength: 1, maxLength: 5 }), (contours) => {
      expect(netEdges([bridged(contours)])).toEqual(netEdges(contours));
      expect(netEdges(contoursOf(bridged(contours)))).toEqual(netEdges(contours));
    }),
  ));

test('bridges are found again after translate, scale, rotate and JSON', () =>
  fc.assert(
    fc.property(
      fc.tuple(contour(99), contour(99, 100), contour(99, 200)),
      fc.integer({ min: 1, max: 628 }),
      (contours, n) => {
        const moved = (points: readonly Point[]) => {
          const scene = rotate(
            scale(translate([polygon(points, 'red')], 0.1 * n, -1 / 3), n / 7),
            n / 100,
          );
          return (parseScene(JSON.parse(JSON.stringify(scene))).at(-1) as Polygon).points;
        };
        expect(netEdges(contoursOf(moved(bridged(contours))))).toEqual(
          netEdges(contours.map(moved)),
        );
        expect(contoursOf(moved(bridged(contours))).map((it) => it.length)).toEqual(
          contours.map((it) => it.length),
        );
      },
    ),
  ));

test('lowered glyphs come apart into their own contours, so stroke can outline them', () => {
  const font = loadFont(readFileSync(FONT_FILE));
  const counts = [...'LiB%'].map((letter) => {
    const { scene } = typeset(10.3, 80.7, letter, { font, size: 70, color: 'red' });
    return parseScene(rotate(scene, 0.3))
      .filter((it) => it.tag === 'Polygon')
      .flatMap(({ points }) => contoursOf(points)).length;
  });
  expect(counts).toEqual([1, 2, 3, 5]);
});
