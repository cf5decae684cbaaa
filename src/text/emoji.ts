// The shipped colour emoji, Twemoji. scripts/pack-emoji.ts takes its COLR glyphs out of the font and
// packs them in pages, so that an emoji needs only its own page unpacked, and no font engine.
import { packedEmoji } from '../lazy/fonts';
import {
  fromFontUnits,
  layerCache,
  outlineOf,
  type GlyphSource,
  type PathCommand,
} from './outline';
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
const layers = layerCache();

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

/** A TrueType contour as a path. Between two points off the curve, one on it is implied. */
function pathOf(steps: readonly number[]): PathCommand[] {
  const points: { x: number; y: number; onCurve: boolean }[] = [];
  for (let i = 0, x = 0, y = 0; i < steps.length; i += 2)
    points.push({ x: (x += steps[i] >> 1), y: (y += steps[i + 1]), onCurve: (steps[i] & 1) === 1 });
  const endOf = (i: number): number[] => {
    const [point, next] = [points[i], points[(i + 1) % points.length]];
    if (point.onCurve) return [point.x, point.y];
    return next.onCurve ? [next.x, next.y] : [(point.x + next.x) / 2, (point.y + next.y) / 2];
  };
  return [
    ['m', ...endOf(points.length - 1)],
    ...points.map(({ x, y, onCurve }, i): PathCommand =>
      onCurve ? ['l', x, y] : ['q', x, y, ...endOf(i)],
    ),
  ];
}

export const hasEmoji = (character: string): boolean => glyphsOf(character).length > 0;

/** It sets one character at a time. */
export const EMOJI: GlyphSource = {
  shape(character) {
    const glyphs = glyphsOf(character).map((id, i) => ({ id, x: i, y: 0 }));
    return { glyphs, width: glyphs.length };
  },

  layersOf: (id) =>
    layers.get(id, () => {
      const page = pageAt(Math.floor(id / PAGE_SIZE));
      return page.layers[id % PAGE_SIZE]
        .map(([index, color]) => ({
          outline: outlineOf(page.outlines[index].flatMap(pathOf), fromFontUnits(EMOJI_EM)),
          color,
        }))
        .filter(({ outline }) => outline !== '');
    }),
};
