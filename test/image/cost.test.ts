import { circle, clip, pixels, svg } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { expect, test } from 'vitest';
import { pixelAt } from '../support/decode';
import { refusal } from '../support/refusal';

const photo = { width: 2000, height: 2000, data: new Uint8Array(16e6).fill(255) };
const whole = pixels(0, 0, 200, 200, photo);

test('a photograph may be clipped into a hundred pieces, since each reads only its part', () => {
  const pieces = Array.from({ length: 100 }, (_, i) =>
    clip(whole, circle(10 + 20 * (i % 10), 10 + 20 * Math.floor(i / 10), 9, 'black')),
  );
  const picture = rgba({ background: 'black' }).render(pieces);
  expect([pixelAt(picture, 190, 190), pixelAt(picture, 180, 180)]).toEqual([
    [255, 255, 255, 255],
    [0, 0, 0, 255],
  ]);
  expect(
    svg()
      .render(pieces)
      .match(/<(image|use)/g)!.length,
  ).toBeGreaterThanOrEqual(100);
});

test('a hundred pieces of the whole share one scaled copy, and a hundred sizes are too much work', () => {
  const clipped = (it, i) => clip(it, circle(100, 100, 100 + i / 10, 'black'));
  expect(pixelAt(rgba().render(Array(100).fill(whole).map(clipped)), 99, 99)).toEqual([
    255, 255, 255, 255,
  ]);
  const sizes = Array.from({ length: 100 }, (_, i) => pixels(0, 0, 200 + i, 200, photo));
  expect(refusal(() => rgba().render(sizes.map(clipped)))).toMatch(/^LIMIT_EXCEEDED/);
});
