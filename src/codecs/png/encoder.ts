// A Grid as a PNG file: a palette one if 256 colours are enough, else RGB or RGBA. Never lossy.
import type { Bytes } from '../bytes';
import { Deflater } from '../deflate/deflate';
import type { Grid } from '../grid';
import { Palette } from '../palette';
import { header, pngFile, type Chunk } from './chunks';
import { RowWriter } from './rows';

function paletteChunks({ colors, size }: Palette): Chunk[] {
  const rgb: number[] = [];
  const alphas: number[] = [];
  for (let i = 0; i < size; i++) {
    rgb.push(colors[i] & 255, (colors[i] >> 8) & 255, (colors[i] >> 16) & 255);
    alphas.push(colors[i] >>> 24);
  }
  // The colours after the last alpha that is listed are opaque.
  while (alphas.at(-1) === 255) alphas.pop();
  const chunks: Chunk[] = [['PLTE', rgb]];
  return alphas.length > 0 ? [...chunks, ['tRNS', alphas]] : chunks;
}

/** It keeps its buffers from one picture to the next, and leaves each grid as it is. */
export class PngEncoder {
  private readonly palette = new Palette();
  private readonly rows = new RowWriter();
  private readonly deflater = new Deflater();

  encode(grid: Grid): Bytes {
    const { palette, rows } = this;
    rows.read(grid);
    const indexed = rows.writeIndexed(grid, palette);
    if (!indexed) rows.writeColors(grid, rows.isOpaque(grid) ? 3 : 4);
    return pngFile([
      header(grid.width, grid.height, rows.pixelBytes),
      ...(indexed ? paletteChunks(palette) : []),
      ['IDAT', this.deflater.compress(rows.finish(grid))],
    ]);
  }

  /** The image data of an RGBA picture, valid until the next call. */
  compressRgba(grid: Grid): Uint8Array {
    this.rows.read(grid);
    this.rows.writeColors(grid, 4);
    return this.deflater.compress(this.rows.finish(grid));
  }
}
