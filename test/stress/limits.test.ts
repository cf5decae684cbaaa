import { expect, test } from 'vitest';
import { program } from './child';

test('each limit is refused, and the heaviest scenes within the limits are drawn', async () => {
  const ended: { name: string; code: string; ms: number }[] = await program('limits')([]);
  console.table(ended);
  const expected = (name: string) => (name.startsWith('refuse') ? 'LIMIT_EXCEEDED' : 'drawn');
  expect(ended.length).toBeGreaterThan(0);
  expect(ended.filter(({ name, code }) => code !== expected(name))).toEqual([]);
});
