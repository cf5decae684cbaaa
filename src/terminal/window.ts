// What the whole terminal shows during play: the game in the middle, with its keys under it.
import type { Viewport } from '../geometry/plane';
import type { Scene } from '../scene/nodes';
import { viewportOf } from '../scene/viewport';
import { terminalCharacters, terminalWidth } from './characters';
import { blankScreen, DEFAULT, type Screen } from './screen';
import { writeLine } from './write-text';

export interface WindowSize {
  readonly columns: number;
  readonly rows: number;
}

export interface WindowStyle {
  /** Draws a scene in character cells of the given size, in scene units. */
  readonly draw: (scene: Scene, cell: Viewport) => Screen;
  /**
   * The most scene units that a pixel, which is half a character, may stand for. Without it, the
   * scene is fitted to any window.
   */
  readonly pixel?: number | undefined;
  /** Whether to draw a line around the game, as far as there is room for it. */
  readonly framed?: boolean;
  /** The keys, the most needed first: a narrow window shows as many as fit. */
  readonly hints: readonly string[];
}

const MAX_ZOOM = 3;
/** The smallest window in which a fitted scene is shown. */
const SMALLEST: WindowSize = { columns: 8, rows: 5 };
const GAP = '  ';

const widthOf = (line: string): number => terminalWidth(terminalCharacters(line));

function writeCentred(screen: Screen, line: string, row: number): void {
  const start = Math.max(0, Math.floor((screen.columns - widthOf(line)) / 2));
  if (row < screen.rows) writeLine(screen, terminalCharacters(line), start, row, DEFAULT);
}

function paste(screen: Screen, picture: Screen, left: number, top: number): void {
  picture.characters.forEach((character, from) => {
    const row = top + Math.floor(from / picture.columns);
    const to = row * screen.columns + left + (from % picture.columns);
    screen.characters[to] = character;
    screen.foreground[to] = picture.foreground[from];
    screen.background[to] = picture.background[from];
  });
}

function writeFrame(screen: Screen, picture: Screen, left: number, top: number): void {
  const [edge, inside] = ['─', ' '].map((it) => it.repeat(picture.columns));
  const lines = [`┌${edge}┐`, ...Array<string>(picture.rows).fill(`│${inside}│`), `└${edge}┘`];
  lines.forEach((line, i) => {
    const row = top - 1 + i;
    if (row >= 0 && row < screen.rows)
      writeLine(screen, terminalCharacters(line), left - 1, row, DEFAULT);
  });
}

/** The window that a scene and the row of hints need. */
const needed = ({ width, height }: Viewport, pixel: number): WindowSize => ({
  columns: Math.ceil(width / pixel),
  rows: Math.ceil(height / pixel / 2) + 1,
});

/**
 * The scene units to a pixel at which a scene fills the window. A whole number, or one over a whole
 * number, keeps the cells of a board as even as they can be.
 */
function fittedPixel({ width, height }: Viewport, { columns, rows }: WindowSize): number {
  const least = Math.max(width / columns, height / (2 * (rows - 1)));
  return least >= 1 ? Math.ceil(least) : 1 / Math.floor(1 / least);
}

function zoomedPixel(pixel: number, least: WindowSize, { columns, rows }: WindowSize): number {
  const room = Math.min(columns / least.columns, (rows - 1) / (least.rows - 1));
  return pixel / Math.min(MAX_ZOOM, Math.floor(room));
}

/** The window for a scene. If the scene does not fit, the window says what size it needs. */
export function windowOf(
  scene: Scene,
  size: WindowSize,
  { draw, pixel, framed, hints }: WindowStyle,
): { screen: Screen; fits: boolean } {
  const { columns, rows } = size;
  const screen = blankScreen(columns, rows);
  const viewport = viewportOf(scene);
  const least = pixel ? needed(viewport, pixel) : SMALLEST;
  if (columns < least.columns || rows < least.rows) {
    const lines = ['Window too small', `Needs ${least.columns}x${least.rows}`, hints[0]];
    const top = Math.max(0, Math.floor((rows - lines.length) / 2));
    lines.forEach((line, i) => writeCentred(screen, line, top + i));
    return { screen, fits: false };
  }
  const unit = pixel ? zoomedPixel(pixel, least, size) : fittedPixel(viewport, size);
  const picture = draw(scene, { width: unit, height: 2 * unit });
  const top = Math.floor((rows - picture.rows - 1) / 2);
  const left = Math.floor((columns - picture.columns) / 2);
  if (framed) writeFrame(screen, picture, left, top);
  paste(screen, picture, left, top);
  const below = Math.min(rows - 1, top + picture.rows + (framed ? 1 : 0));
  const fitting = hints.filter((_, i) => widthOf(hints.slice(0, i + 1).join(GAP)) <= columns);
  writeCentred(screen, fitting.join(GAP), below);
  return { screen, fits: true };
}
