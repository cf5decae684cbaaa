// A Grid as a PNG file: a palette one if 256 colours are enough, else RGB or RGBA. Never lossy.
import type { Grid } from './grid';
import { Palette } from './palette';
import { header, pngFile, type Chunk } from './png-chunks';
import { compressRows } from './png-rows';
import { scratch } from './scratch';

const palette = new Palette();
const borrowIndices = scratch(Int32Array);

export function allOpaque(colors: Int32Array, count: number): boolean {
  for (let i = 0; i < count; i++) if (colors[i] >>> 24 !== 255) return false;
  return true;
}

function paletteChunks({ colors, size }: Palette): Chunk[] {
  const rgb: number[] = [];
  for (let i = 0; i < size; i++) {
    rgb.push(colors[i] & 255, (colors[i] >> 8) & 255, (colors[i] >> 16) & 255);
  }
  if (allOpaque(colors, size)) return [['PLTE', rgb]];
  return [
    ['PLTE', rgb],
    ['tRNS', colors.slice(0, size).map((color) => color >>> 24)],
  ];
}

export function encodePng(grid: Grid): Uint8Array {
  const { width, height, cells } = grid;
  const count = grid.columns * grid.rows;
  const indices = borrowIndices(count);
  palette.clear();
  if (palette.indexAll(cells, count, indices)) {
    const data = compressRows(grid, indices, 1);
    return pngFile([header(width, height, 1), ...paletteChunks(palette), ['IDAT', data]]);
  }
  const pixelBytes = allOpaque(cells, count) ? 3 : 4;
  return pngFile([
    header(width, height, pixelBytes),
    ['IDAT', compressRows(grid, cells, pixelBytes)],
  ]);
}
