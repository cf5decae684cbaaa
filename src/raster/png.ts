// A Grid as a PNG file: a palette one if 256 colours are enough, else RGB or RGBA. Never lossy.
import type { Grid } from './grid';
import { Palette } from './palette';
import { header, pngFile, type Chunk } from '../markup/png-chunks';
import type { Bytes } from '../scene/bytes';
import { compressRows } from './png-rows';
import { runsOf } from './runs';

const palette = new Palette();

function allOpaque(colors: Int32Array, count: number): boolean {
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

/** The grid's cells are overwritten. */
export function encodePng(grid: Grid): Bytes {
  const runs = runsOf(grid);
  palette.clear();
  const indexed = palette.replaceAll(runs.values, runs.count);
  const pixelBytes = indexed ? 1 : allOpaque(runs.values, runs.count) ? 3 : 4;
  return pngFile([
    header(grid.width, grid.height, pixelBytes),
    ...(indexed ? paletteChunks(palette) : []),
    ['IDAT', compressRows(runs, pixelBytes)],
  ]);
}
