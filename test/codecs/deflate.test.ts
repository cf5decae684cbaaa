import fc from 'fast-check';
import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createDeflater } from '../../src/codecs/deflate/deflate';
import { HuffmanCode } from '../../src/codecs/huffman';

/** A pixel and how often it stands. A count of 0 is the value's lowest byte alone. */
type Run = readonly [value: number, count: number];

const deflater = createDeflater();

/** Compresses runs, checks that zlib reads them back, and returns the size of the stream. */
function expectRoundTrip(runs: readonly Run[], pixelBytes: number) {
  const values = Int32Array.from(runs, ([value, count]) =>
    count === 0 || pixelBytes === 1 ? value & 255 : value,
  );
  const starts = new Int32Array(runs.length + 1);
  runs.forEach(([, count], i) => (starts[i + 1] = starts[i] + (count * pixelBytes || 1)));
  const expected = Buffer.alloc(starts[runs.length]);
  runs.forEach((_, i) =>
    expected.fill(Buffer.from(values.buffer, 4 * i, pixelBytes), starts[i], starts[i + 1]),
  );
  deflater.begin(pixelBytes, 301);
  deflater.window.values.set(values);
  deflater.window.starts.set(starts);
  const stream = deflater.finish(runs.length, expected.length);
  expect(inflateSync(stream).equals(expected)).toBe(true);
  return stream.length;
}

const anyPixelBytes = fc.constantFrom(1, 3, 4);

test('zlib reads back any runs of pixels of one, three or four bytes', () => {
  const run = fc.tuple(fc.integer(), fc.nat(600));
  fc.assert(
    fc.property(fc.array(run, { minLength: 1 }), anyPixelBytes, (runs, pixelBytes) => {
      expectRoundTrip(runs, pixelBytes);
    }),
  );
});

test('zlib reads back runs that nearly repeat, with single bytes that look like their pixels', () => {
  const run = fc.tuple(
    fc.constantFrom(0, 2, -1, 0x04030201),
    fc.constantFrom(0, 0, 1, 1, 2, 3, 86, 259, 700),
  );
  const phrases = fc.array(fc.array(run, { minLength: 1 }), { minLength: 4, maxLength: 4 });
  const order = fc.array(fc.nat(3), { minLength: 30, maxLength: 30 });
  fc.assert(
    fc.property(phrases, order, anyPixelBytes, (all, picks, pixelBytes) => {
      expectRoundTrip(
        picks.flatMap((pick) => all[pick]),
        pixelBytes,
      );
    }),
    { numRuns: 300 },
  );
});

test.each([1, 3, 4])('every length of run survives, with %i bytes a pixel', (pixelBytes) => {
  expectRoundTrip(
    Array.from({ length: 530 }, (_, i) => [0x01020304 + i, i + 1]),
    pixelBytes,
  );
});

const noise = (count: number): Run[] =>
  Array.from({ length: count }, (_, i) => [Math.imul(i, Math.imul(i, 0x9e3779b1) >> 3), 1]);

test('noise fills many blocks, and outgrows the buffer that is kept', () => {
  expect(expectRoundTrip(noise(150_000), 4)).toBeGreaterThan(1 << 19);
});

test('a pattern is copied from as far back as deflate reaches, and no further', () => {
  const [reached, missed] = [8192, 8193].map((pixels) =>
    expectRoundTrip([...noise(pixels), ...noise(pixels)], 4),
  );
  expect(reached).toBeLessThan(0.55 * missed);
});

test('the checksum stays exact over the widest rows of the highest bytes', () => {
  expectRoundTrip([...Array(300).fill([-1, 16_384]), ...Array(40).fill([0, 32_768])], 4);
});

test('counts that would make a tree too deep still give a complete code within the limit', () => {
  const fibonacci = [1, 1];
  while (fibonacci.length < 24) fibonacci.push(fibonacci.at(-1)! + fibonacci.at(-2)!);
  const code = new HuffmanCode(24, 15);
  code.counts.set(fibonacci);
  code.build();
  expect(Math.max(...code.lengths)).toBeLessThanOrEqual(15);
  expect(code.lengths.reduce((sum, length) => sum + 2 ** -length, 0)).toBe(1);
});
