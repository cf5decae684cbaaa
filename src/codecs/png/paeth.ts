// A band of a photograph as a part of a zlib stream. Each pixel is written as its difference from what
// Paeth's filter predicts. Those differences are small, but seldom come again, so no matches are sought.
import { MAX_SIDE } from '../../check/limits';
import type { Box } from '../../geometry/plane';
import { subtractBytes } from '../bytes';
import { Checksum } from '../deflate/checksum';
import type { Deflater, Part } from '../deflate/deflate';
import { addPixels, addRepeats } from '../deflate/tokens';
import { expandRow, type Grid } from '../grid';

const [LEFT_FILTER, PAETH_FILTER] = [1, 4];
/** Fewer equal differences in a row than this are as cheap as literals. */
const SHORTEST_REPEAT = 8;
const REPEAT_STEP = SHORTEST_REPEAT / 2;

/** The index in the table of choices for two differences of bytes, each from -255 to 255. */
const tableIndex = (left: number, above: number): number => ((left + 256) << 9) + above + 256;

/** The prediction less the corner, by the left and the upper neighbour less the corner. */
function makeChoices(): Uint8Array {
  const made = new Uint8Array(tableIndex(255, 255) + 1);
  for (let left = -255; left <= 255; left++) {
    for (let above = -255; above <= 255; above++) {
      // Of the three neighbours, the filter takes the one that is nearest to left + above - corner.
      const nearest = Math.min(Math.abs(above), Math.abs(left), Math.abs(left + above));
      made[tableIndex(left, above)] =
        nearest === Math.abs(above) ? left : nearest === Math.abs(left) ? above : 0;
    }
  }
  return made;
}

/** Returns a function that compresses a band. The result depends on no pixel outside the band. */
export function bandCompressor(
  deflater: Deflater,
): (grid: Grid, band: Box, pixelBytes: 3 | 4) => Part {
  const { tokens } = deflater;
  const table = makeChoices();
  const [row, upper, differences] = [0, 1, 2].map(() => new Int32Array(MAX_SIDE));

  /** Fills `differences` for `row`, which then becomes `upper`. */
  function filter(width: number, hasAlpha: boolean): void {
    const used = hasAlpha ? -1 : 0xffffff;
    for (let x = 0, left = 0, corner = 0; x < width; x++) {
      const above = upper[x];
      const color = row[x];
      // Two channels are subtracted at once, each in 16 bits. Adding 256 spares a borrow between them.
      const evenCorner = ((corner & 0xff00ff) - 0x1000100) | 0;
      const oddCorner = (((corner >> 8) & 0xff00ff) - 0x1000100) | 0;
      const evenLeft = ((left & 0xff00ff) - evenCorner) | 0;
      const evenAbove = ((above & 0xff00ff) - evenCorner) | 0;
      const oddLeft = (((left >> 8) & 0xff00ff) - oddCorner) | 0;
      const oddAbove = (((above >> 8) & 0xff00ff) - oddCorner) | 0;
      let chosen =
        table[((evenLeft & 511) << 9) | (evenAbove & 511)] |
        (table[((oddLeft & 511) << 9) | (oddAbove & 511)] << 8) |
        (table[((evenLeft >> 16) << 9) | (evenAbove >> 16)] << 16);
      if (hasAlpha) chosen |= table[((oddLeft >> 16) << 9) | (oddAbove >> 16)] << 24;
      upper[x] = color;
      differences[x] = subtractBytes(subtractBytes(color, corner), chosen) & used;
      left = color;
      corner = above;
    }
  }

  /** Adds the differences to the `count` tokens that there are, and returns the new count. */
  function addRow(count: number, width: number, pixelBytes: number): number {
    let [added, written] = [count, 0];
    // A flat part is found at one of every few pixels, and written as repeats of its first.
    for (let x = 0; x + REPEAT_STEP < width; x += REPEAT_STEP) {
      const pixel = differences[x];
      if (pixel !== differences[x + REPEAT_STEP]) continue;
      let [from, to] = [x, x + 1];
      while (to < width && differences[to] === pixel) to++;
      while (from > written && differences[from - 1] === pixel) from--;
      if (to - from < SHORTEST_REPEAT) continue;
      added = addPixels(tokens, added, differences.subarray(written, from + 1));
      added = addRepeats(tokens, added, pixel, (to - from - 1) * pixelBytes);
      written = to;
      x = to - REPEAT_STEP;
    }
    return addPixels(tokens, added, differences.subarray(written, width));
  }

  return (grid, { y, w, h }, pixelBytes) => {
    const checksum = new Checksum();
    let count = 0;
    upper.fill(0, 0, w);
    for (let line = y, gridRow = 0; line < y + h; line++) {
      while (grid.ys[gridRow + 1] <= line) gridRow++;
      expandRow(grid, gridRow, row, 0);
      filter(w, pixelBytes === 4);
      // Under a row of zeros, Paeth's filter always takes the left neighbour.
      tokens[count] = line === y ? LEFT_FILTER : PAETH_FILTER;
      checksum.addRow(tokens[count], differences.subarray(0, w), pixelBytes);
      count = addRow(count + 1, w, pixelBytes);
    }
    return { bytes: deflater.compressPart(count, pixelBytes).slice(), checksum };
  };
}
