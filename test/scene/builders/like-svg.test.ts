// The builders against the same figures as real SVG, in resvg. Chromium has its turn in test/browser.
import { Resvg } from '@resvg/resvg-js';
import fc from 'fast-check';
import { rgba } from 'sceneprint/png';
import { expect, test } from 'vitest';
import { decodePng, pixelAt } from '../../support/decode';
import {
  CAPS,
  documentOf,
  filled,
  IMAGES,
  JOINS,
  mismatch,
  OUTLINES,
  stroked,
  VIEWPORT,
  type Twin,
} from '../../support/figures';
import { distance } from '../../support/reference';

/** The outlines are black, so resvg's premultiplied pixels need no converting for them. */
function pictures({ scene, markup }: Twin, side: number, black = true) {
  const drawn = new Resvg(documentOf(markup, side), { font: { loadSystemFonts: false } }).render();
  const real = black ? { width: side, height: side, data: drawn.pixels } : decodePng(drawn.asPng());
  return [rgba({ width: side }).render(scene, VIEWPORT), real] as const;
}

test.each(OUTLINES)('$name', (twin) => {
  const [ours, real] = pictures(twin, 200);
  expect(mismatch(ours, real)).toBeLessThan(24);
  expect(distance(ours, real).mean).toBeLessThan(0.15);
});

test.each(IMAGES)('$name', (twin) => {
  const [ours, real] = pictures(twin, 100, false);
  expect(mismatch(ours, real)).toBeLessThan(twin.name.endsWith('gradient') ? 3 : 48);
  expect(distance(ours, real).mean).toBeLessThan(0.6);
});

test('parts that wind in opposite directions leave no line where they meet', () => {
  const halves = filled('', 'M10 10H50.5V90H10ZM50.5 10V90H90V10Z');
  const [ours] = pictures(halves, 100);
  expect(pixelAt(ours, 50, 50)).toEqual(pixelAt(ours, 30, 50));
});

const numbers = (count: number, min: number, max: number) =>
  fc
    .array(fc.integer({ min, max }), { minLength: count, maxLength: count })
    .map((all) => all.join(' '));
const COUNTS = { M: 2, L: 2, H: 1, V: 1, C: 6, S: 4, Q: 4, T: 2, Z: 0 };
const command = fc.oneof(
  ...Object.entries(COUNTS).flatMap(([letter, count]) => [
    numbers(count, 5, 95).map((all) => letter + all),
    numbers(count, -30, 30).map((all) => letter.toLowerCase() + all),
  ]),
  fc
    .tuple(numbers(3, 5, 60), numbers(2, 0, 1), numbers(2, 5, 95))
    .map((all) => `A${all.join(' ')}`),
);

test('any path fills as in SVG', () =>
  fc.assert(
    fc.property(fc.array(command, { minLength: 2, maxLength: 6 }), (commands) => {
      const [ours, real] = pictures(filled('', `M40 60${commands.join('')}`), 100);
      expect(mismatch(ours, real)).toBeLessThan(64);
    }),
  ));

test('any straight lines are stroked as in SVG', () =>
  fc.assert(
    fc.property(
      fc.array(numbers(2, 20, 80), { minLength: 2, maxLength: 6 }),
      fc.constantFrom('', 'Z'),
      fc.integer({ min: 2, max: 30 }),
      fc.record({ cap: fc.constantFrom(...CAPS), join: fc.constantFrom(...JOINS) }),
      (points, end, width, options) => {
        const [ours, real] = pictures(
          stroked('', `M${points.join(' ')}${end}`, width, options),
          100,
        );
        expect(mismatch(ours, real)).toBeLessThan(64);
      },
    ),
  ));
