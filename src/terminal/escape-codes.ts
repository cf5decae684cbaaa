// The cells of a Screen as text with SGR colour codes (ECMA-48, with xterm's 24-bit colours).
import type { Packed } from '../color/packed';
import { DEFAULT, type Screen } from './screen';

const INK = 38;
const PAPER = 48;

const colorCode = (layer: number, color: Packed): string =>
  color === DEFAULT
    ? `\x1b[${layer + 1}m`
    : `\x1b[${layer};2;${color & 255};${(color >> 8) & 255};${(color >> 16) & 255}m`;

/** The cells numbered `from` up to `to`. It starts and ends in the terminal's own colours. */
export function cellsText({ characters, ink, paper }: Screen, from: number, to: number): string {
  let [front, back] = [DEFAULT, DEFAULT];
  const parts: string[] = [];
  for (let cell = from; cell < to; cell++) {
    const character = characters[cell];
    if (paper[cell] !== back) parts.push(colorCode(PAPER, (back = paper[cell])));
    if (ink[cell] !== front && character !== ' ') parts.push(colorCode(INK, (front = ink[cell])));
    parts.push(character);
  }
  return parts.join('') + (front === DEFAULT && back === DEFAULT ? '' : '\x1b[0m');
}

/** A whole screen, with a line break between rows and none at the end. */
export const screenText = (screen: Screen): string =>
  Array.from({ length: screen.rows }, (_, row) =>
    cellsText(screen, row * screen.columns, (row + 1) * screen.columns),
  ).join('\n');
