// Text that needs no shaping is drawn a glyph at a time, so that a new score or name reuses masks.
// By now a Text holds only boxes and what the shipped font has: see fonts/texts.ts.
import type { Box } from '../../geometry/plane';
import { text } from '../../scene/builders/shapes';
import type { Text } from '../../scene/nodes';
import { ADVANCE, isPrintableAscii, leftOf } from '../../scene/text-metrics';

/** Scripts whose letters never join or reorder, and the characters that all scripts share. */
const SIMPLE = String.raw`\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Zyyy}`;
/** Among those: what combines or vanishes, spaces of other widths, and right-to-left signs. */
const COMBINING = String.raw`\p{M}\p{DI}\p{Cf}`;
const SPACES = String.raw`\u2000-\u200a\u202f\u205f\u3000`;
const RIGHT_TO_LEFT = String.raw`\u0600-\u08ff\ufb50-\ufdff`;
const NEEDS_SHAPING = new RegExp(`[^${SIMPLE}]|[${COMBINING}${SPACES}${RIGHT_TO_LEFT}]`, 'u');

/** A line as its visible glyphs, each a Text of its own; undefined if it must be shaped whole. */
export function glyphsOf(line: Text, clip: Box): Text[] | undefined {
  const ascii = isPrintableAscii(line.text);
  if (!ascii && NEEDS_SHAPING.test(line.text)) return undefined;
  const characters = ascii ? line.text : [...line.text];
  const step = ADVANCE * line.size;
  const left = leftOf(line, characters.length * step);
  const first = Math.max(0, Math.floor((clip.x - left) / step) - 1);
  const end = Math.min(characters.length, (clip.x + clip.w - left) / step + 1);
  const glyphs: Text[] = [];
  for (let i = first; i < end; i++) {
    if (characters[i] !== ' ')
      glyphs.push(text(left + i * step, line.y, characters[i], line.color, line.size));
  }
  return glyphs;
}

/** A box that holds any one character of the shipped font, with the accents that it may be built from. */
export const glyphBox = ({ x, y, size, text: glyph }: Text): Box =>
  glyph < '\x7f'
    ? { x, y: y - 0.81 * size, w: 0.61 * size, h: 1.05 * size }
    : { x: x - 0.41 * size, y: y - 1.3 * size, w: 1.75 * size, h: 1.7 * size };
