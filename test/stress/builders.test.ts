import { parseScene, path, stroke } from 'sceneprint';
import { expect, test } from 'vitest';
import { refusal } from '../support/refusal';
import { program } from './child';

const INPUTS = Number(process.env.FUZZ ?? 10_000);
const SECONDS = 120 + INPUTS / 100;
const run = program('builders');

test.each([
  ['path', INPUTS],
  ['stroke', INPUTS / 2],
  ['images', INPUTS / 10],
  ['groups', INPUTS / 2],
])(
  'damaged input for %s gives a valid scene or a SceneprintError',
  async (target, inputs) => {
    const { faults, ...counts } = await run([target, process.env.SEED ?? 1, inputs], SECONDS);
    console.log(target, counts);
    expect(faults).toEqual([]);
    expect(Math.min(counts.drawn, counts.refused)).toBeGreaterThan(inputs / 20);
    expect(counts.megabytes).toBeLessThan(1024);
  },
  SECONDS * 1000 + 10_000,
);

test.each<[string, () => unknown]>([
  ['many curves', () => parseScene([path(`M0 0${'c99 0 0 99 0 0'.repeat(100_000)}`, 'red')])],
  ['many commands', () => path(`M0 0${'z'.repeat(2_000_000)}`, 'red')],
  ['many wide dots', () => stroke('M0 0H90', 90, 'red', { dash: [0, 0.001], cap: 'round' })],
  ['dashes on many subpaths', () => stroke('M0 0H900'.repeat(900), 1, 'red', { dash: [1] })],
])('%s meet a limit', (_, build) => expect(refusal(build)).toMatch(/^LIMIT_EXCEEDED /));
