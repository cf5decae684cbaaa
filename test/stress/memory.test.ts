import { expect, test } from 'vitest';
import { program } from './child';

const run = program('memory');

test.each([
  ['20,000 Snake thumbnails', 'snake', 20_000, 200],
  ['100,000 thumbnails of all the games, each with another name', 'names', 100_000, 250],
  ['2,000 scenes in which nothing repeats', 'unrepeated', 2000, 300],
  ['a GIF of 10,000 frames', 'gif', 10_000, 300],
  ['an APNG of 10,000 frames', 'apng', 10_000, 300],
  ['a GIF of 25,000 frames, each with a new outline', 'growing', 25_000, 300],
])(
  '%s, in one synchronous loop, stays within its memory, which levels off',
  async (title, job, count, megabytes) => {
    const { start, middle, end, seconds } = await run([job, count], 900);
    console.log(
      `${title}: ${start} MB before, ${middle} MB halfway, ${end} MB at the end, ${seconds} s`,
    );
    expect(end).toBeLessThan(megabytes);
    // A leak would add as much in the second half as in the first.
    expect(end - middle).toBeLessThan(Math.max(25, (middle - start) / 2));
  },
  900_000,
);
