import { expect, test } from 'vitest';
import { program } from './child';

const run = program('trees');

test.each([
  ['deep', /^LIMIT_EXCEEDED .*257 Groups within each other is over the limit of 256$/],
  ['cycle', /^INVALID_SCENE .*children\[1\]: this Group contains itself$/],
  ['doubling', /^LIMIT_EXCEEDED .* nodes.* is over the limit of 1,000,000$/],
  ['multiplying', /^LIMIT_EXCEEDED .* nodes is over the limit of 1,000,000$/],
  ['deep and wide', /^LIMIT_EXCEEDED .* nodes.* is over the limit of 1,000,000$/],
])(
  'a tree that is %s is quickly refused by everything that takes a scene',
  async (kind, expected) => {
    const { ended, megabytes } = await run([kind], 120);
    console.log(kind, { megabytes, slowest: Math.max(...ended.map((it) => it.seconds)) });
    expect(ended.length).toBeGreaterThan(30);
    expect(
      ended.filter((it) => !expected.test(it.message) || it.message.length > 400 || it.seconds > 2),
    ).toEqual([]);
    expect(megabytes).toBeLessThan(512);
  },
);
