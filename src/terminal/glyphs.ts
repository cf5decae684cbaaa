import { channels, type Packed } from '../color/packed';
import type { Viewport } from '../geometry/plane';
import type { Scene } from '../scene/nodes';
import { placeInTerminal, sample } from './sample';
import { blankScreen, type Screen } from './screen';
import { writeText } from './write-text';

/** From dark to light. */
const GREYS = '.:-=+%W';
/** Twelve hues from red, through green and blue, to pink: first the bright ones, then the dim. */
const BRIGHT = '@&$O#HCSBVMP';
const DIM = 'a8zonhcsbvmp';

/** The hue of a colour in degrees, or undefined if the colour is nearly grey. */
export function hueOf(packed: Packed): number | undefined {
  const [r, g, b] = channels(packed);
  const most = Math.max(r, g, b);
  const chroma = most - Math.min(r, g, b);
  if (chroma < 40) return undefined;
  const degrees = most === r ? 60 * (g - b) : most === g ? 60 * (b - r) : 60 * (r - g);
  return (degrees / chroma + (most === r ? 360 : most === g ? 120 : 240)) % 360;
}

/** A character for a colour. It depends on nothing else, so it is the same in every frame. */
export function glyphFor(packed: Packed): string {
  const [r, g, b, alpha] = channels(packed);
  if (alpha < 32) return ' ';
  const [hue, most] = [hueOf(packed), Math.max(r, g, b)];
  if (hue === undefined) return GREYS[Math.floor((most * GREYS.length) / 256)];
  return (most < 128 ? DIM : BRIGHT)[Math.round(hue / 30) % 12];
}

/**
 * A scene laid out as `ansi` does it, but with a character for each colour, as in `ascii`. A cell
 * shows whichever of its halves is not the background, so that a ball is not lost between two rows.
 */
export function glyphScreen(scene: Scene, cell: Viewport): Screen {
  const { items, viewport, background } = placeInTerminal(scene, undefined);
  const half = { width: cell.width, height: cell.height / 2 };
  const { columns, rows, colors } = sample(items, viewport, half);
  const screen = blankScreen(columns, Math.ceil(rows / 2));
  for (let at = 0; at < screen.characters.length; at++) {
    const upper = at + Math.floor(at / columns) * columns;
    const lower = colors.at(upper + columns) ?? background;
    screen.characters[at] = glyphFor(colors[upper] === background ? lower : colors[upper]);
  }
  writeText(screen, items, viewport, cell, false);
  return screen;
}
