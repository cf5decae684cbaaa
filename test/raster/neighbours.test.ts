import fc from 'fast-check';
import { circle, polygon, rect, regularPolygon, translate, type Scene } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { expect, test } from 'vitest';
import { randomFrom } from '../bench/scenes';
import { anyShape } from '../support/random-scenes';
import { distance } from '../support/reference';
import { BOX_TILINGS, POLYGON_TILINGS } from '../support/tilings';

const VIEWPORT = { width: 100, height: 200 };

/** Outlines of which no two are alike, all in the lower half. */
function crowd(count: number, seed: number): Scene {
  const random = randomFrom(seed);
  return Array.from({ length: count }, (_, i) => {
    const [x, y, r] = [random() * 100, 150 + random() * 20, 1 + random() * 28];
    return i % 2 ? circle(x, y, r, '#20c08080') : regularPolygon(x, y, r, 3 + (i % 7), '#c02080');
  });
}

/** The worst change in the upper half when `others` are added below it. */
function changeBy(others: Scene, scene: Scene, scale: number) {
  const [alone, together] = [scene, [...scene, ...others]].map((shapes) => {
    const { width, data } = rgba({ scale }).render(
      [rect(0, 0, 100, 200, '#123'), ...shapes],
      VIEWPORT,
    );
    return { data: data.subarray(0, 4 * width * Math.floor(115 * scale)) };
  });
  return distance(alone, together).worst;
}

const scales = fc.noBias(fc.integer({ min: 40, max: 200 })).map((it) => it / 100);

test.each([41, 129, 700])('%i more outlines change no pixel that they do not touch', (count) => {
  const scenes = fc.array(anyShape, { minLength: 12, maxLength: 12 });
  fc.assert(
    fc.property(scenes, scales, fc.nat(), (scene, scale, seed) => {
      expect(changeBy(crowd(count, seed), scene, scale)).toBeLessThanOrEqual(2);
    }),
    { numRuns: 8 },
  );
});

test("figures have the same pixels whatever else is on resvg's sheet", () => {
  fc.assert(
    fc.property(scales, fc.nat(), (scale, seed) => {
      const huge = polygon(
        [
          { x: -900, y: 3 },
          { x: 700, y: 21.3 },
          { x: 50, y: 77 },
        ],
        'gold',
      );
      const scene = [huge, ...translate(crowd(40, seed + 1), 0, -140 + (seed % 80))];
      expect(changeBy(crowd(700, seed), scene, scale)).toBeLessThanOrEqual(2);
    }),
    { numRuns: 10 },
  );
});

test('tilings far away change no seam and no gap', () => {
  const tilings = Object.values({ ...BOX_TILINGS, ...POLYGON_TILINGS });
  tilings.forEach((tiling, seed) => {
    const random = randomFrom(seed);
    const near = tiling(random, () => '#ffffff').filter(() => random() < 0.7);
    const far = translate(
      BOX_TILINGS['a treemap'](random, () => '#ff0000'),
      random(),
      130,
    );
    expect(changeBy(far, translate(near, 0, -20.1), 0.5 + random())).toBeLessThanOrEqual(2);
  });
});
