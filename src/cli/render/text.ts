// The formats that are made of characters.
import { pack } from '../../color/packed';
import { CELL } from '../../games/shared/grid';
import type { Viewport } from '../../geometry/plane';
import { colorScreen } from '../../interpreters/ansi';
import { ascii } from '../../interpreters/ascii';
import type { Scene } from '../../scene/nodes';
import { viewportOf } from '../../scene/viewport';
import { colorCodesFor } from '../../terminal/color-codes';
import { screenText } from '../../terminal/escape-codes';
import { glyphScreen } from '../../terminal/glyphs';
import { STANDARD } from '../files/read';
import { colorDepth, NO_COLOR, type Host } from '../host';
import type { Request } from './request';
import type { Content } from './turns';

/** A scene under this size, such as a sprite, would be a few characters, so it is enlarged. */
const TINY = 3 * CELL;
const ENLARGED = 16 * CELL;

/** A scene as `txt` or `ansi`. Standard output gets a width and colours that it can show. */
export function textOf(scene: Scene, content: Content, request: Request, host: Host): string {
  const { format, columns, size } = request;
  const { onGrid, unitsPerColumn = CELL / 2 } = content;
  const toScreen = request.out === STANDARD && !request['out-dir'];
  const widest = (toScreen && host.stdout.columns) || Infinity;
  const { width, height } = viewportOf(scene);
  const side = Math.max(width, height);
  const fitted = (natural: number): number =>
    Math.max(side < TINY ? (natural * side) / ENLARGED : natural, width / widest);

  if (format === 'txt' && onGrid && !columns) {
    return ascii({ cell: fitted(CELL) }).render(scene);
  }
  const unit = columns ? width / columns : fitted(unitsPerColumn);
  const cell: Viewport = { width: unit, height: 2 * unit };
  if (format === 'txt') return screenText(glyphScreen(scene, cell));

  const background = size.background === undefined ? undefined : pack(size.background);
  // Where `ansi` is asked for and nothing says how many colours there are, it has all of them.
  const depth = toScreen ? colorDepth(host) : NO_COLOR;
  const codes = colorCodesFor(depth === NO_COLOR ? 24 : depth);
  return screenText(colorScreen(cell, background).render(scene), codes);
}
