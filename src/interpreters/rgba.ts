import { expand } from '../raster/grid';
import { rasterSettings, type RasterOptions } from '../raster/options';
import { picture } from '../raster/picture';
import type { ClampedBytes } from '../scene/bytes';
import type { Image } from '../scene/shapes';
import type { Interpreter } from './interpreter';

/** An interpreter that makes the pixels that `png` would encode, in a new `Uint8ClampedArray`. */
export function rgba(
  options: RasterOptions = {},
): Interpreter<Image & { readonly data: ClampedBytes }> {
  const settings = rasterSettings(options);
  return {
    render: (scene, viewport) => {
      const grid = picture(scene, viewport, settings);
      const { width, height } = grid;
      const pixels = new Int32Array(width * height);
      expand(grid, pixels, width, 0, 0);
      return { width, height, data: new Uint8ClampedArray(pixels.buffer) };
    },
  };
}
