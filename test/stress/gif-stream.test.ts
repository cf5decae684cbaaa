import { expect, test } from 'vitest';
import { program } from './child';

const run = program('gif-stream');

test.each([
  ['Snake', 'snake'],
  ['ever new colours', 'colors'],
])('a streamed GIF of %s holds no more at 100,000 frames than at 25,000', async (title, job) => {
  const { early, late, file } = await run([job, 100_000]);
  console.log(
    `${title}: ${early.live} MB live at 25,000 frames (peak ${early.peak}), ` +
      `${late.live} MB at 100,000 (peak ${late.peak}), for a file of ${file.toFixed(0)} MB`,
  );
  // Holding on to the file would fail this. The slack is for the cache of sprites, which has filled
  // by then, and from then on drops half of itself at a time.
  expect(file).toBeGreaterThan(24);
  expect(late.live - early.live).toBeLessThan(16);
  expect(late.peak).toBeLessThan(200);
});
