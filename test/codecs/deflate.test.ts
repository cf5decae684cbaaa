import fc from 'fast-check';
import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { deflater } from '../../src/codecs/deflate/deflate';
import { huffmanCode } from '../../src/codecs/deflate/huffman';

type Row = readonly (readonly [value: number, count: number])[];

/** Compresses rows, each followed by `zeros` empty ones, and checks that zlib reads them back. */
function expectRoundTrip(rows: readonly Row[], width: number, pixelBytes: number, zeros = 0) {
  deflater.begin(width, pixelBytes);
  const expected: Buffer[] = [];
  for (const runs of rows) {
    const raw = Buffer.alloc(1 + width * pixelBytes, 1);
    const [values, ends] = [[] as number[], [] as number[]];
    for (const [value, count] of [...runs, [-1, width]]) {
      const from = ends.at(-1) ?? 0;
      if (from === width) break;
      values.push(value);
      ends.push(Math.min(width, from + count));
      const pixel = Buffer.from(Int32Array.of(value).buffer, 0, pixelBytes);
      raw.fill(pixel, 1 + from * pixelBytes);
    }
    deflater.row(1, Int32Array.from(values), Uint16Array.from(ends), 0, ends.length);
    if (zeros > 0) deflater.zeroRows(2, zeros);
    expected.push(raw, ...Array(zeros).fill(Buffer.alloc(raw.length).fill(2, 0, 1)));
  }
  expect(inflateSync(deflater.finish()).equals(Buffer.concat(expected))).toBe(true);
}

test('zlib reads back any runs of pixels of one, three or four bytes', () => {
  const run = fc.tuple(fc.integer(), fc.integer({ min: 1, max: 600 }));
  const rows = fc.array(fc.array(run), { minLength: 1 });
  fc.assert(
    fc.property(
      rows,
      fc.integer({ min: 1, max: 2000 }),
      fc.constantFrom(1, 3, 4),
      fc.nat(3),
      expectRoundTrip,
    ),
  );
});

test.each([1, 3, 4])('every length of run survives, with %i bytes a pixel', (pixelBytes) => {
  expectRoundTrip(
    Array.from({ length: 530 }, (_, i) => [[0x01020304, i + 1]]),
    540,
    pixelBytes,
  );
});

test('the widest rows of noise fill many blocks and outgrow the shared buffer', () => {
  const noise = (row: number): Row =>
    Array.from({ length: 16_384 }, (_, i) => [Math.imul(i + row, i * 0x9e3779b1), 1]);
  expectRoundTrip([0, 1, 2, 3, 4, 5, 6].map(noise), 16_384, 4);
});

test('the checksum stays exact over the widest rows of the highest bytes', () => {
  expectRoundTrip(Array(40).fill([]), 16_384, 4, 20);
});

test('counts that would make a tree too deep still give a complete code within the limit', () => {
  const fibonacci = [1, 1];
  while (fibonacci.length < 24) fibonacci.push(fibonacci.at(-1)! + fibonacci.at(-2)!);
  const codes = new Int32Array(24);
  huffmanCode(Int32Array.from(fibonacci), 15, codes);
  const lengths = [...codes].map((code) => code & 31);
  expect(Math.max(...lengths)).toBeLessThanOrEqual(15);
  expect(lengths.reduce((sum, length) => sum + 2 ** -length, 0)).toBe(1);
});
