import { pack } from '../color/packed';
import type { Viewport } from '../geometry/plane';
import { checkScene } from '../scene/parse';
import type { Scene } from '../scene/shapes';
import { backgroundOf, viewportFor } from '../scene/viewport';
import { glyphFor } from './glyph';
import { sample } from './sample';
import { blankScreen, type Screen } from './screen';
import { writeText } from './write-text';

/**
 * A scene laid out as `ansi` does it, but with a character for each colour, as in `ascii`. A cell
 * shows whichever of its halves is not the background, so that a ball is not lost between two rows.
 */
export function glyphScreen(unchecked: Scene, cell: Viewport): Screen {
  const scene = checkScene(unchecked);
  const viewport = viewportFor(scene, undefined);
  const half = { width: cell.width, height: cell.height / 2 };
  const { columns, rows, colors } = sample(scene, viewport, half);
  const background = pack(backgroundOf(scene)?.color ?? '#00000000');
  const screen = blankScreen(columns, Math.ceil(rows / 2));
  for (let at = 0; at < screen.characters.length; at++) {
    const upper = at + Math.floor(at / columns) * columns;
    const lower = colors.at(upper + columns) ?? background;
    screen.characters[at] = glyphFor(colors[upper] === background ? lower : colors[upper]);
  }
  writeText(screen, scene, viewport, cell, false);
  return screen;
}
