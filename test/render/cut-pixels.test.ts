import fc from 'fast-check';
import { boundsOf, pixels, rect, tile } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { expect, test } from 'vitest';
import { pixelAt } from '../support/decode';

const SIDE = 60;
const ground = rect(0, 0, SIDE, SIDE, 'black');

/** Opaque and fully blue, with each pixel's column as its red and its row as its green. */
function map(side: number) {
  const data = Array.from({ length: side * side }, (_, i) => [
    i % side,
    Math.floor(i / side),
    255,
    255,
  ]);
  return { width: side, height: side, data: data.flat() };
}

/** A map that covers the viewport, with pixels of `step` units, scrolled by a share of the way. */
const scrolled = (steps: number[]) =>
  fc
    .record({
      count: fc.integer({ min: 70, max: 90 }),
      step: fc.constantFrom(...steps),
      x: fc.nat(997),
      y: fc.nat(997),
    })
    .map(({ count, step, x, y }) => {
      // Near a line between two pixels, so that one shows however large they are.
      const offset = (n: number) => -Math.max(0, (n % 9) * step - (n / 997) * SIDE);
      return pixels(offset(x), offset(y), count * step, count * step, map(count));
    });

/** The pixels that are not what lies at their centre, give or take `slack` units. */
function strays(image, { x, y, w, image: { width } }, slack: number) {
  const sources = (offset: number) =>
    [-slack, slack].map((it) => Math.floor(((offset + 0.5 + it) * width) / w));
  return Array.from({ length: SIDE * SIDE }, (_, i) => [i % SIDE, Math.floor(i / SIDE)]).filter(
    ([column, row]) => {
      const [red, green, blue] = pixelAt(image, column, row);
      return (
        blue !== 255 || !sources(column - x).includes(red) || !sources(row - y).includes(green)
      );
    },
  );
}

test('an image that reaches far outside shows exactly its pixels, with no seam', () => {
  fc.assert(
    fc.property(scrolled([70.3, 101, 5000.5, 1e7]), (shape) => {
      expect(strays(rgba().render([ground, shape]), shape, 1e-6)).toEqual([]);
    }),
    { numRuns: 40 },
  );
});

test('tile cuts an image with no seam, and shows exactly its pixels', () => {
  fc.assert(
    fc.property(scrolled([1, 3.7, 32, 101, 1e7]), (shape) => {
      const sheet = tile([[ground, shape]]);
      expect(boundsOf(sheet)).toEqual({ x: 0, y: 0, w: SIDE, h: SIDE });
      expect(strays(rgba().render(sheet), shape, 1e-6)).toEqual([]);
    }),
    { numRuns: 40 },
  );
});
