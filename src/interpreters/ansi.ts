import { boolean, checked } from '../check/expect';
import { color } from '../color/normal';
import { pack, type Packed } from '../color/packed';
import type { Viewport } from '../geometry/plane';
import { screenText } from '../terminal/escape-codes';
import { placeInTerminal, sample } from '../terminal/sample';
import { cellSize, terminalOptions, DEFAULT, halfBlocks, type Screen } from '../terminal/screen';
import { writeText } from '../terminal/write-text';
import type { Interpreter } from './interpreter';

/** The options of {@link ansi}. */
export interface AnsiOptions {
  /**
   * Scene units to one character: a square, or a width and a height. By default 10 wide and 20
   * high, so that a board cell is two characters and looks square.
   */
  readonly cell?: number | Viewport | undefined;
  /** A CSS colour under the scene. By default the terminal's own shows there. */
  readonly background?: string | undefined;
  /** Whether to write the scene's text on the picture. On by default. */
  readonly text?: boolean | undefined;
}

/** What `ansi` shows, as cells, for a host that sends only those that changed. */
export const colorScreen = (
  cell: Viewport,
  background: Packed = DEFAULT,
  text = true,
): Interpreter<Screen> => ({
  render: (scene, given) => {
    const { items, viewport } = placeInTerminal(scene, given);
    const halves = sample(items, viewport, { width: cell.width, height: cell.height / 2 }, true);
    const screen = halfBlocks(halves, background);
    if (text) writeText(screen, items, viewport, cell, true);
    return screen;
  },
});

/**
 * An interpreter for terminals with 24-bit colour. Each character is two pixels, one above the
 * other, and text is written over them, a character to a cell. All rows have the same width.
 *
 * @example
 * ```ts
 * console.log(ansi().render(view(newGame(42))));
 * ```
 */
export function ansi(options: AnsiOptions = {}): Interpreter<string> {
  const screen = checked('INVALID_OPTION', () => {
    const {
      cell = { width: 10, height: 20 },
      background,
      text = true,
    } = terminalOptions(options, ['cell', 'background', 'text']);
    return colorScreen(
      cellSize(cell),
      background === undefined ? DEFAULT : pack(color(background, 'background')),
      boolean(text, 'text'),
    );
  });
  return { render: (scene, viewport) => screenText(screen.render(scene, viewport)) };
}
