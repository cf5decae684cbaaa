// JPEGs in the ways that libjpeg's own command can write them, against what djpeg reads from them.
import { execFileSync } from 'node:child_process';
import { loadImage } from 'sceneprint/image';
import { expect, test } from 'vitest';
import { randomFrom } from '../bench/scenes';

const [WIDTH, HEIGHT] = [83, 59];
const random = randomFrom(1);
const noise = Buffer.concat([
  Buffer.from(`P6 ${WIDTH} ${HEIGHT} 255\n`),
  Buffer.alloc(3 * WIDTH * HEIGHT).map(() => 256 * random()),
]);

const SAMPLINGS = ['1x1', '2x1', '1x2', '2x2', '4x1', '3x2'].map((it) => `-sample ${it}`);
const WAYS = [...SAMPLINGS, '-grayscale', '-rgb'].flatMap((channels) =>
  ['-baseline', '-progressive'].flatMap((order) =>
    ['0', '1', '1B', '5B'].map((restart) => `${channels} ${order} -restart ${restart}`),
  ),
);

test.each(WAYS)('cjpeg %s is read as djpeg reads it', (flags) => {
  const file = execFileSync('cjpeg', flags.split(' '), { input: noise });
  const expected = execFileSync('djpeg', ['-rgb'], { input: file }).subarray(-3 * WIDTH * HEIGHT);
  const colors = Array.from(loadImage(file).data).filter((_, i) => i % 4 < 3);
  expect(Math.max(...colors.map((value, i) => Math.abs(value - expected[i])))).toBe(0);
});
