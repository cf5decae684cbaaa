import { expect, test } from 'vitest';
import { program } from './child';

/** FUZZ sets the inputs of the other fuzzers. These cost more, so they get a share of it. */
const INPUTS = Number(process.env.FUZZ ?? 10_000);
const SECONDS = 120 + INPUTS / 100;
const fuzz = program('text-fuzz');
const SEED = process.env.SEED ?? 1;

test(
  'a damaged font gives ink or a SceneprintError',
  async () => {
    const inputs = INPUTS / 20;
    const { faults, ...counts } = await fuzz(['fonts', SEED, inputs], SECONDS);
    console.log('fonts', counts);
    expect(faults).toEqual([]);
    expect(Math.min(counts.drawn, counts.refused)).toBeGreaterThan(inputs / 10);
    expect(counts.megabytes).toBeLessThan(1024);
  },
  SECONDS * 1000 + 10_000,
);

test(
  'any text is set whole, within its width, in sound fonts',
  async () => {
    const inputs = INPUTS / 10;
    expect(await fuzz(['texts', SEED, inputs], SECONDS)).toMatchObject({
      faults: [],
      drawn: inputs,
    });
  },
  SECONDS * 1000 + 10_000,
);

test('each limit is refused, and the heaviest texts within the limits are set', async () => {
  const ended: { name: string; code: string }[] = await program('text-limits')([]);
  console.table(ended);
  const expected = (name: string) => (name.startsWith('refuse') ? 'LIMIT_EXCEEDED' : 'set');
  expect(ended.length).toBeGreaterThan(0);
  expect(ended.filter(({ name, code }) => code !== expected(name))).toEqual([]);
});

test('100,000 different names stay under 250 MB, which levels off', async () => {
  const { start, middle, end, seconds } = await program('text-memory')([100_000], 900);
  console.log(
    `names: ${start} MB before, ${middle} MB halfway, ${end} MB at the end, ${seconds} s`,
  );
  expect(end).toBeLessThan(250);
  // A leak would add as much in the second half as in the first.
  expect(end - middle).toBeLessThan(Math.max(15, (middle - start) / 4));
}, 900_000);
