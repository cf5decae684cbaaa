// What the whole terminal shows: the game in the middle with its keys under it, or why it cannot.
import { colorScreen } from '../../interpreters/ansi';
import type { Scene } from '../../scene/shapes';
import { viewportOf } from '../../scene/viewport';
import { terminalCharacters } from '../../terminal/characters';
import { blankScreen, DEFAULT, type Screen } from '../../terminal/screen';
import { writeLine } from '../../terminal/write-text';
import { glyphScreen } from '../glyph-screen';

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

/** How a game is shown. */
export interface Look {
  /** Scene units to half a character. At any more, something that a player must see is lost. */
  readonly pixel: number;
  readonly colored: boolean;
  /** The keys, most needed first: a narrow window shows as many as fit. */
  readonly hints: readonly string[];
}

const MOST_ZOOM = 3;
const GAP = '  ';

function writeCentred(screen: Screen, line: string, row: number): void {
  const start = Math.max(0, Math.floor((screen.columns - line.length) / 2));
  if (row < screen.rows) writeLine(screen, terminalCharacters(line), start, row, DEFAULT);
}

function paste(screen: Screen, picture: Screen, left: number, top: number): void {
  picture.characters.forEach((character, from) => {
    const row = top + Math.floor(from / picture.columns);
    const to = row * screen.columns + left + (from % picture.columns);
    screen.characters[to] = character;
    screen.ink[to] = picture.ink[from];
    screen.paper[to] = picture.paper[from];
  });
}

/** The window that a scene and the row of hints need. */
function needed(scene: Scene, pixel: number): Size {
  const { width, height } = viewportOf(scene.slice(0, 1));
  return { columns: Math.ceil(width / pixel), rows: Math.ceil(height / pixel / 2) + 1 };
}

/** The window for a scene that starts with its background, and whether the game is in it. */
export function windowOf(scene: Scene, size: Size, look: Look): { screen: Screen; fits: boolean } {
  const { columns, rows } = size;
  const screen = blankScreen(columns, rows);
  const least = needed(scene, look.pixel);
  const room = Math.min(columns / least.columns, (rows - 1) / (least.rows - 1));
  const zoom = Math.min(MOST_ZOOM, Math.floor(room));
  if (zoom < 1) {
    const lines = ['Window too small', `Needs ${least.columns}x${least.rows}`, look.hints[0]];
    const top = Math.max(0, Math.floor((rows - lines.length) / 2));
    lines.forEach((line, i) => writeCentred(screen, line, top + i));
    return { screen, fits: false };
  }
  const cell = { width: look.pixel / zoom, height: (2 * look.pixel) / zoom };
  const picture = (look.colored ? colorScreen(cell) : glyphScreen(cell)).render(scene);
  const top = Math.floor((rows - picture.rows - 1) / 2);
  paste(screen, picture, Math.floor((columns - picture.columns) / 2), top);
  const hints = look.hints.filter((_, i, all) => all.slice(0, i + 1).join(GAP).length <= columns);
  writeCentred(screen, hints.join(GAP), top + picture.rows);
  return { screen, fits: true };
}
