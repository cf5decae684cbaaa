import { colorScreen } from '../../interpreters/ansi';
import type { Scene } from '../../scene/nodes';
import { colorCodesFor } from '../../terminal/color-codes';
import { changedCells } from '../../terminal/escape-codes';
import { glyphScreen } from '../../terminal/glyphs';
import type { Screen } from '../../terminal/screen';
import { windowOf, type WindowStyle } from '../../terminal/window';
import { colorDepth, NO_COLOR, type Host } from '../host';

export type DisplayStyle = Pick<WindowStyle, 'pixel' | 'hints'>;

export interface Display {
  readonly render: (scene: Scene) => void;
  /** Draws the last scene again in full, as after the window has changed its size. */
  readonly redraw: () => void;
}

const inColor: WindowStyle['draw'] = (scene, cell) => colorScreen(cell).render(scene);

/**
 * Shows scenes in the colours that the terminal has, sending only the cells that changed. After each,
 * `onDrawn` learns whether the window was large enough.
 */
export function display(
  host: Host,
  style: DisplayStyle,
  onDrawn: (fits: boolean) => void,
): Display {
  const { stdout } = host;
  const depth = colorDepth(host);
  const draw = depth === NO_COLOR ? glyphScreen : inColor;
  // In 16 colours a dark board is as black as the window, and its walls could not be seen.
  const framed = depth === 4;
  let scene: Scene | undefined;
  let shown: Screen | undefined;
  function render(next: Scene): void {
    // A terminal that does not know its size says 0.
    const size = { columns: stdout.columns || 80, rows: stdout.rows || 24 };
    const { screen, fits } = windowOf(next, size, { ...style, draw, framed });
    const text = changedCells(shown, screen, colorCodesFor(depth));
    if (text) stdout.write(text);
    scene = next;
    shown = screen;
    onDrawn(fits);
  }
  function redraw(): void {
    shown = undefined;
    if (scene) render(scene);
  }
  return { render, redraw };
}
