// A Grid as a PNG file: a palette one if 256 colours are enough, else RGB or RGBA. Never lossy.
import type { Bytes } from '../bytes';
import type { Grid } from '../grid';
import { Palette } from '../palette';
import { header, pngFile, type Chunk } from './chunks';
import { compressRows } from './rows';
import { runsOf } from './runs';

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

/** It keeps its buffers from one picture to the next, and overwrites the cells of each grid. */
export class PngEncoder {
  private readonly palette = new Palette();

  encode(grid: Grid): Bytes {
    const { palette } = this;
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

  /** The image data of an RGBA picture, valid until the next call. */
  compressRgba(grid: Grid): Uint8Array {
    return compressRows(runsOf(grid), 4);
  }
}
