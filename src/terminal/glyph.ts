import { channels, type Packed } from '../color/packed';

/** From dark to light. */
const GREYS = '.:-=+%W';
/** Twelve hues from red, through green and blue, to pink; bright, then dim. */
const BRIGHT = '@&$O#HCSBVMP';
const DIM = 'a8zonhcsbvmp';

/** A character for a colour. It depends on nothing else, so it is stable between frames. */
export function glyphFor(packed: Packed): string {
  const [r, g, b, alpha] = channels(packed);
  if (alpha < 32) return ' ';
  const most = Math.max(r, g, b);
  const chroma = most - Math.min(r, g, b);
  if (chroma < 40) return GREYS[Math.floor((most * GREYS.length) / 256)];
  const sixths =
    most === r ? (g - b) / chroma : most === g ? 2 + (b - r) / chroma : 4 + (r - g) / chroma;
  return (most < 128 ? DIM : BRIGHT)[(Math.round(sixths * 2) + 12) % 12];
}
