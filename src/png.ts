/**
 * PNG files and raw pixels, on Node.
 *
 * @packageDocumentation
 */

import type { ClampedBytes } from './codecs/bytes';
import type { FileBytes } from './codecs/file';
import { parseBoard } from './games/snake/checks';
import type { Board } from './games/snake/rules';
import { view } from './games/snake/view';
import type { Image } from './image/image';
import type { Interpreter } from './interpreters/interpreter';
import { pngInterpreter, rgbaInterpreter } from './interpreters/raster';
import { svgImage, type LoadSvgOptions } from './svg-import/load-svg';
import { nodeWorkspace } from './raster/resvg/native';
import type { RasterOptions } from './raster/workspace';

export type { LoadSvgOptions, RasterOptions };

/**
 * An interpreter that makes the bytes of a PNG file. The same scene always gives the same bytes.
 *
 * @example
 * ```ts
 * writeFileSync('board.png', png({ width: 256 }).render(view(state)));
 * ```
 */
export function png(options?: RasterOptions): Interpreter<FileBytes> {
  return pngInterpreter(nodeWorkspace(), options);
}

/** An interpreter that makes the pixels that `png` would encode, in a new `Uint8ClampedArray`. */
export function rgba(
  options?: RasterOptions,
): Interpreter<Image & { readonly data: ClampedBytes }> {
  return rgbaInterpreter(nodeWorkspace(), options);
}

/**
 * A Snake board as a PNG file. The board is checked first, so it may come straight from a database.
 *
 * @example
 * ```ts
 * writeFileSync('board.png', thumbnail(newGame(42), { width: 256 }));
 * ```
 */
export const thumbnail = (board: Board, options?: RasterOptions): FileBytes =>
  png(options).render(view(parseBoard(board)));

/**
 * Draws an SVG file as a browser shows it, as an image with `'smooth'` sampling. It never reads
 * another file, and takes five seconds at most.
 *
 * @throws A {@link SceneprintError} that names what cannot be drawn and its line, or a limit.
 *
 * @example
 * ```ts
 * const knight = loadSvg(readFileSync('knight.svg'), { width: 160 });
 * ```
 */
export function loadSvg(
  markup: string | Uint8Array | ArrayBuffer,
  options?: LoadSvgOptions,
): Image {
  return svgImage(nodeWorkspace(), markup, options);
}
