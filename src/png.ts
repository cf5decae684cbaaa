/**
 * PNG files and raw pixels, on Node.
 *
 * @packageDocumentation
 */

import { parseBoard } from './games/snake/parse';
import type { Board } from './games/snake/state';
import { view } from './games/snake/view';
import { png } from './interpreters/png';
import type { RasterOptions } from './raster/options';
import type { Bytes } from './scene/bytes';

export { png, type RasterOptions };
export { rgba } from './interpreters/rgba';

/**
 * A Snake board as a PNG file. The board is checked first, so it may come straight from a database.
 *
 * @example
 * ```ts
 * writeFileSync('board.png', thumbnail(newGame(42), { width: 256 }));
 * ```
 */
export const thumbnail = (board: Board, options?: RasterOptions): Bytes =>
  png(options).render(view(parseBoard(board)));
