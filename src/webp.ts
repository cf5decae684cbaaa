/**
 * Lossless WebP files, on Node.
 *
 * @packageDocumentation
 */

import type { FileBytes } from './codecs/file';
import type { Interpreter } from './interpreters/interpreter';
import { webpInterpreter } from './interpreters/webp';
import { nodeWorkspace } from './raster/resvg/native';
import type { RasterOptions } from './raster/workspace';

export type { RasterOptions };

/**
 * An interpreter that makes the bytes of a lossless WebP file. It has exactly the pixels of `rgba`,
 * and is usually a half to two thirds the size of the PNG. A side may have up to 16,383 pixels.
 *
 * @example
 * ```ts
 * writeFileSync('board.webp', webp({ width: 256 }).render(view(state)));
 * ```
 */
export function webp(options?: RasterOptions): Interpreter<FileBytes> {
  return webpInterpreter(nodeWorkspace(), options);
}
