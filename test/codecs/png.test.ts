import fc from 'fast-check';
import { constants, deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { gridOf } from '../../src/codecs/grid';
import { PngEncoder } from '../../src/codecs/png/encoder';
import { randomFrom } from '../bench/scenes';
import { decodePng } from '../support/decode';

const encoder = new PngEncoder();
const startsOf = (sizes: number[]) =>
  Int32Array.from([0, ...sizes].map((_, i) => sizes.slice(0, i).reduce((a, b) => a + b, 0)));

test('pngjs reads back any grid, of any number of colours, and the grid is left as it was', () => {
  const sides = (most: number) =>
    fc.array(fc.constantFrom(1, 1, 1, 1, 2, 5, most), { minLength: 1, maxLength: 40, size: 'max' });
  const colors = fc.constantFrom(1, 3, 256, 100_000);
  fc.assert(
    fc.property(
      sides(60),
      sides(9),
      colors,
      fc.boolean(),
      fc.nat(),
      (across, down, many, opaque, seed) => {
        const random = randomFrom(seed);
        const [xs, ys, columns, rows] = [
          startsOf(across),
          startsOf(down),
          across.length,
          down.length,
        ];
        const cells = new Int32Array(columns * rows).map(
          () => Math.imul(Math.floor(random() * many), 0x9e3779b1) | (opaque ? 0xff000000 : 0),
        );
        const before = cells.slice();
        const file = encoder.encode({
          width: xs[columns],
          height: ys[rows],
          columns,
          rows,
          xs,
          ys,
          cells,
        });
        const expected = down.flatMap((height, row) =>
          Array(height).fill(
            across.flatMap((width, i) => Array(width).fill(cells[row * columns + i])),
          ),
        );
        const decoded = Buffer.from(decodePng(file).data);
        expect(decoded.equals(Buffer.from(Int32Array.from(expected.flat()).buffer))).toBe(true);
        expect(cells).toEqual(before);
      },
    ),
  );
});

test('textured tiles take under half of what zlib makes of their runs alone', () => {
  const random = randomFrom(1);
  const tiles = Array.from({ length: 8 }, (_, tile) =>
    Array.from({ length: 256 }, () => 4 * tile + Math.floor(random() * 4)),
  );
  const map = Array.from({ length: 400 }, () => tiles[Math.floor(random() * 8)]);
  const indices = new Uint8Array(320 * 320).map((_, at) => {
    const [x, y] = [at % 320, Math.floor(at / 320)];
    return map[(y >> 4) * 20 + (x >> 4)][(y & 15) * 16 + (x & 15)];
  });
  const cells = Int32Array.from(indices, (index) => 0xff000000 | (index * 0x070503));
  const file = encoder.encode(gridOf(cells, { x: 0, y: 0, w: 320, h: 320 }));
  expect(file.length).toBeLessThan(deflateSync(indices, { strategy: constants.Z_RLE }).length / 2);
});
