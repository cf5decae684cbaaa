// A Grid as a PNG file: a palette one if 256 colours are enough, else RGB or RGBA. Never lossy.
import { joinBytes, type Bytes } from '../bytes';
import { createDeflater, streamOf, type Part } from '../deflate/deflate';
import { isOpaque, type Grid } from '../grid';
import { isPhotographic } from '../photograph';
import { cutInto, SharedParts } from '../shared-parts';
import { header, pngFile, type Chunk } from './chunks';
import { bandCompressor } from './paeth';
import { createPalette } from './palette';
import { rowCompressor } from './rows';

/** Each band of a photograph has codes of its own, which pay only with this many rows and pixels. */
const [BAND_ROWS, BAND_PIXELS] = [16, 16_384];

class PngEncoder {
  private readonly palette = createPalette();
  private readonly deflater = createDeflater();
  private readonly rows = rowCompressor(this.deflater, this.palette);
  /** It is made for the first photograph. */
  private compressBand: ReturnType<typeof bandCompressor> | undefined;
  private readonly bands = new SharedParts<Part>(({ bytes }) => bytes.length);

  encode(grid: Grid): Bytes {
    const { width, height } = grid;
    this.rows.begin(grid);
    const indices = this.rows.compressIndices(grid);
    if (indices)
      return pngFile([header(width, height, 1), ...this.palette.chunks(), ['IDAT', indices]]);
    const pixelBytes = isOpaque(grid) ? 3 : 4;
    const data = this.compressColors(grid, pixelBytes).map((piece): Chunk => ['IDAT', piece]);
    return pngFile([header(width, height, pixelBytes), ...data]);
  }

  compressRgba(grid: Grid): Bytes {
    this.rows.begin(grid);
    return joinBytes(this.compressColors(grid, 4));
  }

  private compressColors(grid: Grid, pixelBytes: 3 | 4): Uint8Array[] {
    if (!isPhotographic(grid)) return [this.rows.compressColors(grid, pixelBytes)];
    const compress = (this.compressBand ??= bandCompressor(this.deflater));
    const height = Math.max(BAND_ROWS, Math.ceil(BAND_PIXELS / grid.width));
    const parts = this.bands.encode(grid, cutInto(grid, grid.width, height), pixelBytes, (band) =>
      compress(grid, band, pixelBytes),
    );
    return streamOf([...parts]);
  }
}

/**
 * There must be only one. Its buffers are constants of its inner functions, and V8 compiles their
 * addresses in as long as those functions have one instance. With a second, it is 1.6 times as slow.
 */
let encoder: PngEncoder | undefined;

/** The grid's sides must be within MAX_SIDE. It is left as it is. */
export const encodePng = (grid: Grid): Bytes => (encoder ??= new PngEncoder()).encode(grid);

/** The image data of an RGBA picture. */
export const compressRgba = (grid: Grid): Bytes =>
  (encoder ??= new PngEncoder()).compressRgba(grid);
