import { circle, line, path, rect, text, wedge, type Scene } from 'sceneprint';
import { describe, expect, test } from 'vitest';
import { rgbaInterpreter } from '../../src/interpreters/raster';
import { nodeWorkspace } from '../../src/raster/resvg/native';
import { createWorkspace } from '../../src/raster/workspace';
import { bubbles, randomFrom } from '../bench/scenes';
import { distance, fineResvg, sameBytes } from '../support/reference';

/** An interpreter with an empty cache, which counts the masks that it makes. */
function counting() {
  const workspace = createWorkspace(nodeWorkspace());
  const made = new Set<number>();
  const maskFor = workspace.masks.maskFor.bind(workspace.masks);
  workspace.masks.maskFor = (...args) => {
    const mask = maskFor(...args);
    made.add(mask.id);
    return mask;
  };
  return { made, ...rgbaInterpreter(workspace) };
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
    const learnt = interpreter.made.size;
    for (let seed = 30; seed < 40; seed++) interpreter.render(sceneOf(seed));
    expect([learnt > 0, interpreter.made.size]).toEqual([true, learnt]);
  });

  test('stay within an eighth of a pixel, whatever the cache holds', () => {
    const used = counting();
    used.render(sceneOf(1));
    const picture = used.render(sceneOf(2));
    expect(sameBytes(picture.data, counting().render(sceneOf(2)).data)).toBe(true);
    // An eighth of a pixel can carry an edge past one of resvg's four samples each way.
    const { worst, mean } = distance(picture, fineResvg(sceneOf(2)));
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

test('resvg draws a small, wide figure, and is not called for a thin or a large one', () => {
  const callsFor = (node) => {
    let calls = 0;
    const platform = nodeWorkspace();
    const draw = (svg, pixels) => (calls++, platform.rasterizer.draw(svg, pixels));
    rgbaInterpreter(createWorkspace({ ...platform, rasterizer: { draw } })).render([ground, node]);
    return calls;
  };
  const spiked = path('M10 10h40v20h40v.2h-40v20h-40z', 'red');
  const nodes = [
    circle(50, 50, 20, 'red'),
    spiked,
    line(9, 9, 90, 70, 1, 'red'),
    circle(200, 200, 150, 'red'),
  ];
  expect(nodes.map(callsFor)).toEqual([1, 0, 0, 0]);
});
