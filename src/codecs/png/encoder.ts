// A Grid as a PNG file: a palette one if 256 colours are enough, else RGB or RGBA. Never lossy.
import { joinBytes, type Bytes } from '../bytes';
import { createDeflater, streamOf, type Part } from '../deflate/deflate';
import { isOpaque, type Grid } from '../grid';
import { Palette } from '../palette';
import { isPhotographic } from '../photograph';
import { cutInto, SharedParts } from '../shared-parts';
import { header, pngFile, type Chunk } from './chunks';
import { bandCompressor } from './paeth';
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

/** Each band of a photograph has codes of its own, which pay only with this many rows and pixels. */
const [BAND_ROWS, BAND_PIXELS] = [16, 16_384];

/** It keeps its buffers from one picture to the next, and leaves each grid as it is. */
export class PngEncoder {
  private readonly palette = new Palette();
  private readonly rows = new RowWriter();
  private readonly deflater = createDeflater();
  /** It is made for the first photograph. */
  private compressBand: ReturnType<typeof bandCompressor> | undefined;
  private readonly bands = new SharedParts<Part>(({ bytes }) => bytes.length);

  encode(grid: Grid): Bytes {
    const { palette, rows } = this;
    if (isPhotographic(grid) && !this.fitsPalette(grid)) {
      const pixelBytes = isOpaque(grid) ? 3 : 4;
      return pngFile([
        header(grid.width, grid.height, pixelBytes),
        ...this.compressPhotograph(grid, pixelBytes).map((piece): Chunk => ['IDAT', piece]),
      ]);
    }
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
    if (isPhotographic(grid)) return joinBytes(this.compressPhotograph(grid, 4));
    this.rows.read(grid);
    this.rows.writeColors(grid, 4);
    return this.deflater.compress(this.rows.finish(grid));
  }

  private compressPhotograph(grid: Grid, pixelBytes: 3 | 4): Uint8Array[] {
    const compress = (this.compressBand ??= bandCompressor(this.deflater));
    const height = Math.max(BAND_ROWS, Math.ceil(BAND_PIXELS / grid.width));
    const parts = this.bands.encode(grid, cutInto(grid, grid.width, height), pixelBytes, (band) =>
      compress(grid, band, pixelBytes),
    );
    return streamOf([...parts]);
  }

  private fitsPalette({ columns, rows, cells }: Grid): boolean {
    this.palette.clear();
    return cells.subarray(0, columns * rows).every((color) => this.palette.indexOf(color) >= 0);
  }
}
