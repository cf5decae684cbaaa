import { circle, rect, text, wedge, type Scene } from 'sceneprint';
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
    for (let seed = 0; seed < 30; seed++) interpreter.render(sceneOf(seed));
    const learnt = interpreter.calls;
    for (let seed = 30; seed < 40; seed++) interpreter.render(sceneOf(seed));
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

test('a circle is within 48/255 of its true area on every pixel', () => {
  const random = randomFrom(1);
  for (const r of [1.3, 4.1, 8, 27.7, 70.2]) {
    const [x, y] = [r + 2 + random(), r + 2 + random()];
    const { width, data } = counting().render([circle(x, y, r, 'red')]);
    const shareOf = (pixel: number) => {
      const [left, top] = [pixel % width, Math.floor(pixel / width)];
      const reach = Math.hypot(left + 0.5 - x, top + 0.5 - y) - r;
      if (Math.abs(reach) > 1) return reach < 0 ? 1 : 0;
      const inside = (_, i) =>
        Math.hypot(left + ((i % 16) + 0.5) / 16 - x, top + ((i >> 4) + 0.5) / 16 - y) < r;
      return Array.from({ length: 256 }).filter(inside).length / 256;
    };
    const wrong = data.filter((it, i) => i % 4 === 3 && Math.abs(it - 255 * shareOf(i >> 2)) > 48);
    expect(wrong).toHaveLength(0);
  }
});
