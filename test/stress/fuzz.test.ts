import { expect, test } from 'vitest';
import { program } from './child';

/** For each reader. FUZZ=250000 makes a million inputs in all. */
const INPUTS = Number(process.env.FUZZ ?? 10_000);
const SECONDS = 120 + INPUTS / 100;
const run = program('fuzz');

test.each(['scene', 'nodes', 'replay', 'battlesnake', 'options'])(
  'damaged %s input gives a picture or a SceneprintError',
  async (target) => {
    const { faults, ...counts } = await run([target, process.env.SEED ?? 1, INPUTS], SECONDS);
    console.log(target, counts);
    expect(faults).toEqual([]);
    expect(Math.min(counts.drawn, counts.refused)).toBeGreaterThan(INPUTS / 50);
    expect(counts.megabytes).toBeLessThan(1024);
  },
  SECONDS * 1000 + 10_000,
);
