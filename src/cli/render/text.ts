import { CELL } from '../../games/shared/grid';
import type { Viewport } from '../../geometry/plane';
import { ansi } from '../../interpreters/ansi';
import { ascii } from '../../interpreters/ascii';
import type { Scene } from '../../scene/shapes';
import { viewportOf } from '../../scene/viewport';
import { screenText } from '../../terminal/escape-codes';
import { glyphScreen } from '../glyph-screen';
import type { Request } from './request';
import type { Grain } from './subject';

/** A scene under this size, such as a sprite, would be a few characters, so it is enlarged. */
const TINY = 3 * CELL;
const ENLARGED = 16 * CELL;

/** A scene as `txt` or `ansi`. Unless the user gave a width, it has at most `widest` columns. */
export function textOf(scene: Scene, grain: Grain, request: Request, widest: number): string {
  const { format, columns, size } = request;
  const { width, height } = viewportOf(scene);
  const side = Math.max(width, height);
  const across = (natural: number): number =>
    Math.max(side < TINY ? (natural * side) / ENLARGED : natural, width / widest);

  if (format === 'txt' && grain.cells && !columns)
    return ascii({ cell: across(CELL) }).render(scene);
  const unit = columns ? width / columns : across(grain.across);
  const cell: Viewport = { width: unit, height: 2 * unit };
  return format === 'txt'
    ? screenText(glyphScreen(cell).render(scene))
    : ansi({ cell, background: size.background }).render(scene);
}
