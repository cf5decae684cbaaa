import { rasterSettings, type RasterOptions } from '../raster/options';
import { picture } from '../raster/picture';
import { encodePng } from '../raster/png';
import type { Bytes } from '../scene/bytes';
import type { Interpreter } from './interpreter';

/**
 * An interpreter that makes the bytes of a PNG file. The same scene always gives the same bytes.
 *
 * @example
 * ```ts
 * writeFileSync('board.png', png({ width: 256 }).render(view(state)));
 * ```
 */
export function png(options: RasterOptions = {}): Interpreter<Bytes> {
  const settings = rasterSettings(options);
  return { render: (scene, viewport) => encodePng(picture(scene, viewport, settings)) };
}
