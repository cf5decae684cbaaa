import fc from 'fast-check';
import { constants, deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { gridOf } from '../../src/codecs/grid';
import { encodePng } from '../../src/codecs/png/encoder';
import { randomFrom } from '../bench/scenes';
import { decodePng } from '../support/decode';
import { grids } from '../support/grids';

test('pngjs reads back any grid, of any number of colours, and the grid is left as it was', () => {
  fc.assert(
    fc.property(grids, ({ grid, data }) => {
      const before = grid.cells.slice();
      expect(data.equals(decodePng(encodePng(grid)).data)).toBe(true);
      expect(grid.cells).toEqual(before);
    }),
  );
});

test.each([
  ['fit a palette', 200, 0],
  ['overflow the palette at once', 300, 0],
  ['overflow the palette in the last row', 256, 1],
])('more runs than are held at a time survive, if their colours %s', (_, colors, more) => {
  const random = randomFrom(colors);
  // Runs of three pixels keep the rows from counting as busy, or as a photograph.
  const runs = Int32Array.from({ length: 300_000 }, () => colors * random());
  runs[runs.length - 1] = colors - 1 + more;
  const cells = new Int32Array(1500 * 600).map((_, i) => Math.imul(runs[(i / 3) | 0], 0x9e3779b1));
  const file = encodePng(gridOf(cells, { x: 0, y: 0, w: 1500, h: 600 }));
  expect(Buffer.from(cells.buffer).equals(decodePng(file).data)).toBe(true);
});

test('a file does not depend on the pictures before it', () => {
  fc.assert(
    fc.property(grids, grids, ({ grid }, other) => {
      const first = Buffer.from(encodePng(grid));
      encodePng(other.grid);
      expect(first.equals(encodePng(grid))).toBe(true);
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
  const file = encodePng(gridOf(cells, { x: 0, y: 0, w: 320, h: 320 }));
  expect(file.length).toBeLessThan(deflateSync(indices, { strategy: constants.Z_RLE }).length / 2);
});
