import { circle, polygon, rect, text, wedge, type Scene } from 'sceneprint';
import { describe, expect, test } from 'vitest';
import { rgbaInterpreter } from '../../src/interpreters/raster';
import { nodeWorkspace } from '../../src/raster/resvg/native';
import { createWorkspace } from '../../src/raster/workspace';
import { bubbles, randomFrom } from '../bench/scenes';
import { distance, plainResvg, sameBytes } from '../support/reference';

/** An interpreter with an empty cache, which counts its calls to resvg. */
function counting() {
  const platform = nodeWorkspace();
  const counter = { calls: 0 };
  const draw = (svg, pixels) => (counter.calls++, platform.rasterizer.draw(svg, pixels));
  const workspace = createWorkspace({ ...platform, rasterizer: { draw } });
  return Object.assign(counter, rgbaInterpreter(workspace));
}

const ground = rect(0, 0, 400, 400, 'black');

function slices(seed: number): Scene {
  const random = randomFrom(seed);
  const slice = (_, i) => wedge(10 + random() * 380, 10 + 7 * i, 8, 1, 5, 'gold');
  return [ground, ...Array.from({ length: 50 }, slice)];
}

function names(seed: number): Scene {
  const x = 200 + randomFrom(seed)();
  return [ground, text(x, 40, 'Жучок'.repeat(4).slice(seed % 7), 'white', 20, 'center')];
}

describe.each([
  ['circles', bubbles],
  ['small polygons', slices],
  ['letters beyond ASCII', names],
])('%s that move by fractions of a pixel', (_, sceneOf) => {
  test('soon need no more masks', () => {
    const interpreter = counting();
    for (let seed = 0; seed < 10; seed++) interpreter.render(sceneOf(seed));
    const learnt = interpreter.calls;
    for (let seed = 10; seed < 20; seed++) interpreter.render(sceneOf(seed));
    expect([learnt > 0, interpreter.calls]).toEqual([true, learnt]);
  });

  test('stay within an eighth of a pixel, whatever the cache holds', () => {
    const used = counting();
    used.render(sceneOf(1));
    const picture = used.render(sceneOf(2));
    expect(sameBytes(picture.data, counting().render(sceneOf(2)).data)).toBe(true);
    // An eighth of a pixel can carry an edge past one of resvg's four samples each way.
    const { worst, mean } = distance(picture, plainResvg(sceneOf(2)));
    expect(worst).toBeLessThanOrEqual(112);
    expect(mean).toBeLessThan(0.4);
  });
});

test('polygons that tile are never moved, so no gap opens between them', () => {
  const square = (i: number) => {
    const [x, y] = [(i % 8) * 20.3, Math.floor(i / 8) * 20];
    const corners = [
      [0, 0],
      [20.3, 0],
      [20.3, 20],
      [0, 20],
    ];
    return polygon(
      corners.map(([dx, dy]) => ({ x: x + dx, y: y + dy })),
      'white',
    );
  };
  const scene = [ground, ...Array.from({ length: 64 }, (_, i) => square(i))];
  expect(distance(counting().render(scene), plainResvg(scene)).worst).toBeLessThanOrEqual(2);
});

test('a few circles are drawn exactly where they are', () => {
  const scene = [ground, circle(20.1, 20.37, 8, 'white'), circle(50.62, 20.9, 8, 'white')];
  expect(distance(counting().render(scene), plainResvg(scene)).worst).toBeLessThanOrEqual(16);
});
