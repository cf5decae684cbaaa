import { circle, gradient, path, rect, stroke, text } from 'sceneprint';
import { describe, expect, test } from 'vitest';
import { Budget, MAX_COST } from '../../src/check/limits';
import { displayList } from '../../src/raster/display-list';
import { nodeWorkspace } from '../../src/raster/resvg/native';
import { rasterSettings } from '../../src/raster/workspace';
import { toDevice } from '../../src/render/device-scene';
import { png } from 'sceneprint/png';
import { decodePng, pixelAt } from '../support/decode';

const joined = (count: number, piece: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => piece(i)).join('');

describe('ordinary pictures with much detail are drawn', () => {
  const lines =
    joined(60, (i) => `M${i * 20 + 0.5} 0.5V630`) + joined(32, (i) => `M0.5 ${i * 20 + 0.5}H1200`);
  const squares = joined(20_000, (i) => `M${(i % 200) * 6} ${Math.floor(i / 200) * 6}h4v4h-4z`);
  const walls = joined(
    22_500,
    (i) => `M${(i % 150) * 4} ${Math.floor(i / 150) * 4}${i % 3 ? 'h' : 'v'}4`,
  );
  test.each([
    ['a dotted grid', () => stroke(lines, 2, 'red', { dash: [0, 5], cap: 'round' }), 20, 20],
    ['20,000 squares', () => path(squares, 'red'), 601, 301],
    ['a maze', () => stroke(walls, 2, 'red', { cap: 'square' }), 6, 0],
  ])('%s', (_, shape, x, y) => {
    const image = decodePng(png().render([rect(0, 0, 1200, 630, 'white'), shape()]));
    expect(pixelAt(image, x, y)).toEqual([255, 0, 0, 255]);
  });
});

/** The work that a scene counts at 8,000 px. Nothing is painted. */
function costOf(scene) {
  const settings = rasterSettings(nodeWorkspace(), { width: 8000 });
  const budget = new Budget();
  const device = toDevice(scene, undefined, settings.size, budget);
  const operations = displayList(device, settings, budget);
  let total = budget.spent;
  const stop = (cost: number) => {
    total += cost;
    throw new Error('counted');
  };
  const paint = () =>
    settings.workspace.painter.paint(operations, device.content, { spend: stop } as any);
  expect(paint).toThrow('counted');
  return total;
}

test.each([{}, { angle: 1 }, { radial: true }])(
  'a gradient %j at 8,000 px is within the limit',
  (how) => {
    const sky = gradient(0, 0, 100, 100, ['red', 'white', 'blue', 'black'], how);
    const scene = [rect(0, 0, 100, 100, 'white'), sky, text(9, 20, 'Hi', 'red', 9)];
    expect(costOf(scene)).toBeLessThan(MAX_COST);
  },
);

test('large Rects cost little, unless a curve makes every row and column differ', () => {
  const veils = Array(100).fill(rect(0, 0, 100, 99, '#00f1'));
  expect(costOf(veils)).toBeLessThan(MAX_COST / 100);
  expect(costOf([...veils, circle(50, 50, 49, 'red')])).toBeGreaterThan(MAX_COST);
});
