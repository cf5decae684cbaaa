import fc from 'fast-check';
import { randomFrom } from '../bench/scenes';
import { photograph } from './photograph';

const startsOf = (sizes: number[]) =>
  Int32Array.from([0, ...sizes].map((_, i) => sizes.slice(0, i).reduce((a, b) => a + b, 0)));

const sides = (most: number) =>
  fc.array(fc.constantFrom(1, 1, 1, 1, 2, 5, most), { minLength: 1, maxLength: 40, size: 'max' });

/** A grid of these column widths and row heights, and its pixels as RGBA bytes. */
function gridWith(across: number[], down: number[], cells: Int32Array) {
  const [xs, ys, columns, rows] = [startsOf(across), startsOf(down), across.length, down.length];
  const pixels = down.flatMap((height, row) =>
    Array(height).fill(across.flatMap((width, i) => Array(width).fill(cells[row * columns + i]))),
  );
  return {
    grid: { width: xs[columns], height: ys[rows], columns, rows, xs, ys, cells },
    data: Buffer.from(Int32Array.from(pixels.flat()).buffer),
  };
}

/** Random cells of any number of colours. Stretches of them come again, as sprites and letters do. */
const artwork = fc
  .tuple(sides(60), sides(9), fc.constantFrom(1, 3, 256, 100_000), fc.boolean(), fc.nat())
  .map(([across, down, many, opaque, seed]) => {
    const random = randomFrom(seed);
    const below = (count: number) => Math.floor(random() * count);
    const cells = new Int32Array(across.length * down.length).map(
      () => Math.imul(below(many), 0x9e3779b1) | (opaque ? 0xff000000 : 0),
    );
    for (let i = below(20); i > 0; i--) {
      const from = below(cells.length);
      cells.copyWithin(from + across.length * below(5), from, from + below(60));
    }
    return gridWith(across, down, cells);
  });

/** A photograph with flat stretches, some repeated rows and columns, and perhaps a changing alpha. */
const photographs = fc
  .tuple(
    fc.integer({ min: 20, max: 130 }),
    fc.integer({ min: 16, max: 50 }),
    fc.boolean(),
    fc.nat(),
  )
  .map(([columns, rows, opaque, seed]) => {
    const random = randomFrom(seed);
    const cells = new Int32Array(photograph(columns, rows, seed).data.buffer).map((color) =>
      opaque ? color : (color & 0xffffff) | (color << 24),
    );
    const from = Math.floor(random() * cells.length);
    cells.fill(cells[from], from, from + random() * 4 * columns);
    const sizes = (length: number) => Array.from({ length }, () => (random() < 0.05 ? 3 : 1));
    return gridWith(sizes(columns), sizes(rows), cells);
  });

export const grids = fc.oneof(artwork, artwork, photographs);
