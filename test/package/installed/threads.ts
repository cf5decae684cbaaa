// The helper thread that bounds resvg's memory in a synchronous loop.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { growthPerPicture, loop, looped } from './loop';
import { APP, node, write } from './project';

/** Source that puts `change` of each thread's program in its place. */
const tampering = (change: string) => `
  const workers = require('node:worker_threads');
  workers.Worker = class extends workers.Worker {
    constructor(program, options) { super(${change}, options); }
  };`;

const folderWith = (source: string) => write(join(APP, 'threads'), { 'main.cjs': source });
const draw = async (count: number, before = '') =>
  looped(await node(folderWith(before + loop(count, 1200)), 'main.cjs'), 1200);

describe('the helper thread', () => {
  test('one is started for a whole loop, and memory levels off', async () => {
    const result = await draw(40);
    expect(result.threads).toBe(1);
    expect(growthPerPicture(result)).toBeLessThan(5);
  });

  test('none is started for a picture or two', async () => expect((await draw(2)).threads).toBe(0));

  test.each([
    ['is forbidden', `(() => { throw new Error('no'); })()`],
    ['throws as it starts', `'throw new Error("no")'`],
    ['never gets ready', `'setInterval(() => {}, 1000)'`],
    ['exits in a job', `program.replace('try {', 'try { process.exit();')`],
  ])('if it %s, the caller draws, and memory grows', { timeout: 60_000 }, async (_, change) => {
    const result = await draw(20, tampering(change));
    expect(result.threads).toBeLessThanOrEqual(1);
    expect(growthPerPicture(result)).toBeGreaterThan(5);
  });
});
