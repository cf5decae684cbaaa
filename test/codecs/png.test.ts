import fc from 'fast-check';
import { constants, deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { gridOf } from '../../src/codecs/grid';
import { PngEncoder } from '../../src/codecs/png/encoder';
import { randomFrom } from '../bench/scenes';
import { decodePng } from '../support/decode';
import { grids } from '../support/grids';

const encoder = new PngEncoder();

test('pngjs reads back any grid, of any number of colours, and the grid is left as it was', () => {
  fc.assert(
    fc.property(grids, ({ grid, data }) => {
      const before = grid.cells.slice();
      expect(data.equals(decodePng(encoder.encode(grid)).data)).toBe(true);
      expect(grid.cells).toEqual(before);
    }),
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
