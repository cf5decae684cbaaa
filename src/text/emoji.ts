// The shipped colour emoji, Twemoji. scripts/pack-emoji.ts takes its COLR glyphs out of the font and
// packs them in pages, so that an emoji needs only its own page unpacked, and no font engine.
import type { Contour } from '../geometry/contours';
import { quadratic } from '../geometry/curves';
import type { Point } from '../geometry/plane';
import { packedEmoji } from '../lazy/fonts';
import { outlineCache, outlinesOf, TOLERANCES, type GlyphSource } from './outline';
import { unpacked } from './shipped-fonts';

/** The emoji whose first code points are neighbours. */
export interface EmojiPage {
  /** Each emoji, without U+FE0F. */
  readonly texts: string[];
  /** The layers of each emoji, from the bottom up. */
  readonly layers: [outline: number, color: string][][];
  /**
   * TrueType contours. A point is two numbers: twice its step to the right, plus 1 if it lies on the
   * curve, and its step upwards. The first step is from the origin.
   */
  readonly outlines: number[][][];
}

/** The units in an em, which is also the advance of every emoji. */
export const EMOJI_EM = 512;

export const pageNumberOf = (text: string): number => (text.codePointAt(0) as number) >> 3;

/** A glyph's id is its page's number times this, plus its place in the page. */
const PAGE_SIZE = 4096;
/** The longest emoji, a kiss with two skin tones, has this many code points without U+FE0F. */
const LONGEST = 9;
/** Unicode counts digits, `#` and `*` as emoji, but they are so only in a keycap. */
const STARTS_AS_EMOJI = /^(?:[#*0-9]\ufe0f?\u20e3|(?![#*0-9])\p{Emoji})/u;

/** All the pages together are small enough to keep. */
const pages = new Map<number, EmojiPage>();
const outlines = outlineCache();

function pageAt(number: number): EmojiPage {
  const known = pages.get(number);
  if (known) return known;
  const packed = packedEmoji()[number];
  if (!packed) return { texts: [], layers: [], outlines: [] };
  const page = JSON.parse(new TextDecoder().decode(unpacked(packed))) as EmojiPage;
  pages.set(number, page);
  return page;
}

function glyphOf(text: string): number | undefined {
  if (!STARTS_AS_EMOJI.test(text)) return undefined;
  const index = pageAt(pageNumberOf(text)).texts.indexOf(text);
  return index < 0 ? undefined : pageNumberOf(text) * PAGE_SIZE + index;
}

/** The glyph of a character, or those of its parts if it is a sequence that Twemoji does not know. */
function glyphsOf(character: string): number[] {
  if (!STARTS_AS_EMOJI.test(character)) return [];
  // An endless chain of joined emoji shows only its start.
  const codes = [...character.replace(/\ufe0e|\ufe0f/g, '')].slice(0, 2 * LONGEST);
  const glyphs: number[] = [];
  for (let start = 0, end = 0; start < codes.length; start = Math.max(start + 1, end)) {
    for (end = Math.min(codes.length, start + LONGEST); end > start; end--) {
      const glyph = glyphOf(codes.slice(start, end).join(''));
      if (glyph === undefined) continue;
      glyphs.push(glyph);
      break;
    }
    if (end === start && !/^\p{DI}/u.test(codes[start])) return [];
  }
  return glyphs;
}

/** A TrueType contour as straight pieces. Between two points off the curve, one on it is implied. */
function flattened(steps: readonly number[], tolerance: number): Contour {
  const points: (Point & { onCurve: boolean })[] = [];
  for (let i = 0, x = 0, y = 0; i < steps.length; i += 2)
    points.push({ x: (x += steps[i] >> 1), y: (y += steps[i + 1]), onCurve: (steps[i] & 1) === 1 });
  return points.flatMap((point, i) => {
    if (point.onCurve) return point;
    const [before, after] = [points.at(i - 1) ?? point, points[(i + 1) % points.length]];
    const towards = (other: typeof point): Point =>
      other.onCurve ? other : { x: (point.x + other.x) / 2, y: (point.y + other.y) / 2 };
    const curve = quadratic(towards(before), point, towards(after), tolerance);
    return after.onCurve ? curve.slice(0, -1) : curve;
  });
}

export const hasEmoji = (character: string): boolean => glyphsOf(character).length > 0;

/** It sets one character at a time. */
export const EMOJI: GlyphSource = {
  shape(character) {
    const glyphs = glyphsOf(character).map((id, i) => ({ id, x: i, y: 0 }));
    return { glyphs, width: glyphs.length };
  },

  outlinesOf: (id, detail) =>
    outlines.get(detail === 'fine' ? ~id : id, () => {
      const page = pageAt(Math.floor(id / PAGE_SIZE));
      const tolerance = EMOJI_EM * TOLERANCES[detail];
      const layers = page.layers[id % PAGE_SIZE].map(([outline, color]) => ({
        contours: page.outlines[outline].map((steps) => flattened(steps, tolerance)),
        color,
      }));
      return outlinesOf(layers, EMOJI_EM);
    }),
};
