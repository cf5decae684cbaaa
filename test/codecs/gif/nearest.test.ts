import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NearestColors } from '../../../src/codecs/gif/nearest';

const differences = (a: number, b: number) =>
  [0, 8, 16].map((shift) => Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)));
const distance = (a: number, b: number) => differences(a, b).reduce((sum, it) => sum + it * it, 0);

test('the search finds as near a colour as a look at all does, and none off by over 32', () => {
  const channel = fc.oneof(fc.nat(255), fc.nat(60), fc.constant(255));
  const color = fc
    .tuple(channel, channel, channel)
    .map(([r, g, b]) => r | (g << 8) | (b << 16) | (255 << 24));
  const many = fc.array(color, { maxLength: 255, size: 'max' });
  fc.assert(
    fc.property(many, many, (table, targets) => {
      const nearest = new NearestColors(Int32Array.from(table));
      const found = targets.map((target) => {
        const best = nearest.find(target);
        return best === 0 ? Infinity : distance(best, target);
      });
      const least = targets.map((target) => {
        const allowed = table.filter((it) => Math.max(...differences(it, target)) <= 32);
        return Math.min(...allowed.map((it) => distance(it, target)));
      });
      expect(found).toEqual(least);
    }),
    { numRuns: 30 },
  );
});
