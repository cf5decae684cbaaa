import { pack } from '../color/packed';
import type { Viewport } from '../geometry/plane';
import { defineInterpreter, EVERY_SHAPE } from '../interpreters/define';
import type { Interpreter } from '../interpreters/interpreter';
import { backgroundOf } from '../scene/viewport';
import { glyphFor } from '../terminal/glyph';
import { sample } from '../terminal/sample';
import { blankScreen, type Screen } from '../terminal/screen';
import { writeText } from '../terminal/write-text';

/**
 * The cells of `colorScreen` without colour, in the characters of `ascii`. A cell shows whichever of
 * its halves is not the background, so that a ball is not lost between two rows.
 */
export const glyphScreen = (cell: Viewport): Interpreter<Screen> =>
  defineInterpreter({
    shapes: EVERY_SHAPE,
    combine: (scene, viewport) => {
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
    },
  });
