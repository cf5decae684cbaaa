import fc from 'fast-check';
import { expect, it } from 'vitest';
import { pack } from '../../src/color/packed';
import { colors16, colors256 } from '../../src/terminal/color-codes';

// The numbers are those of xterm's palette.
it.each([
  ['#000000', 16, 30],
  ['#111111', 233, 30],
  ['#808080', 244, 90],
  ['#ffffff', 231, 97],
  ['#ff0000', 196, 91],
  ['#008700', 28, 32],
  ['#5f87ff', 69, 94],
  ['#00005f', 17, 34],
  ['#ffd700', 220, 93],
])('%s is number %i of 256, and code %i of 16', (color, number, code) => {
  const packed = pack(color);
  expect([false, true].map((isPaper) => colors256(packed, isPaper))).toEqual([
    `38;5;${number}`,
    `48;5;${number}`,
  ]);
  expect([false, true].map((isPaper) => colors16(packed, isPaper))).toEqual([
    `${code}`,
    `${code + 10}`,
  ]);
});

it('takes the nearest of the 240 colours that terminals agree on', () => {
  const level = (step: number) => (step === 0 ? 0 : 55 + 40 * step);
  const palette = Array.from({ length: 240 }, (_, i) =>
    i < 216
      ? [36, 6, 1].map((it) => level(Math.floor(i / it) % 6))
      : Array(3).fill(8 + 10 * (i - 216)),
  );
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 3, maxLength: 3 }), (rgb) => {
      const distances = palette.map((color) => Math.hypot(...color.map((it, i) => it - rgb[i])));
      const chosen = colors256(pack(`#${Buffer.from(rgb).toString('hex')}`), false).split(';')[2];
      expect(distances[Number(chosen) - 16]).toBeCloseTo(Math.min(...distances));
    }),
  );
});
