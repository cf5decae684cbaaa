import { expect, test } from 'vitest';
import { program } from './child';

const run = program('memory');

async function measure(title: string, job: string, count: number) {
  const peaks = await run([job, count], 900);
  const { start, middle, end, seconds } = peaks;
  console.log(`${title}: ${start} MB before, ${middle} halfway, ${end} at the end, ${seconds} s`);
  return peaks;
}

test.each([
  ['20,000 Snake thumbnails', 'snake', 20_000, 200],
  ['100,000 thumbnails of all the games, each with another name', 'names', 100_000, 250],
  ['20,000 everyday pictures, a fifth of them at full size', 'everyday', 20_000, 250],
  ['2,000 scenes in which nothing repeats', 'unrepeated', 2000, 300],
  ['a GIF of 25,000 frames, each with a new outline', 'growing', 25_000, 300],
])(
  '%s, in one synchronous loop: memory levels off',
  async (title, job, count, megabytes) => {
    const { start, middle, end } = await measure(title, job, count);
    expect(end).toBeLessThan(megabytes);
    // A leak would add as much in the second half as in the first.
    expect(end - middle).toBeLessThan(Math.max(25, (middle - start) / 2));
  },
  900_000,
);

// `render` holds its whole file, which is all that these jobs keep, so they do not level off.
test.each(['gif', 'apng'])('10,000 frames of Snake as %s stay within their memory', async (job) => {
  const { end } = await measure(`10,000 frames as ${job}`, job, 10_000);
  expect(end).toBeLessThan(300);
});
