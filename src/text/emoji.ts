// The shipped colour emoji, Twemoji. scripts/pack-emoji.ts packs them in pages, so that an emoji needs
// only its own page unpacked, and no font engine.
import { packedEmoji } from '../lazy/fonts';
import { EM } from '../scene/nodes';
import { layerCache, plainGlyph, type GlyphSource } from './outline';
import { unpackedJson } from './shipped-fonts';

/** The emoji whose first code points are neighbours. */
export interface EmojiPage {
  /** Each emoji, without U+FE0F. */
  readonly texts: string[];
  /** The layers of each emoji, from the bottom up. */
  readonly layers: [outline: number, color: string][][];
  /** Path data in whole numbers, `EMOJI_EM` to the em. */
  readonly outlines: string[];
}

/** An em is also the advance of every emoji. */
export const EMOJI_EM = 512;

export const pageNumberOf = (text: string): number => (text.codePointAt(0) as number) >> 3;

/** A glyph's id is its page's number times this, plus its place in the page. */
const PAGE_SIZE = 4096;
/** The longest emoji, a kiss with two skin tones, has this many code points without U+FE0F. */
const LONGEST = 9;
/** Digits, `#` and `*` are emoji only in a keycap. The range has those that are newer than the host. */
const STARTS_AS_EMOJI = /^(?:[#*0-9]\ufe0f?\u20e3|(?![#*0-9])\p{Emoji}|[\u{1f000}-\u{1faff}])/u;

/** All the pages together are small enough to keep. */
const pages = new Map<number, EmojiPage>();
const layers = layerCache();

function pageAt(number: number): EmojiPage {
  const known = pages.get(number);
  if (known) return known;
  const packed = packedEmoji()[number];
  if (!packed) return { texts: [], layers: [], outlines: [] };
  const page = unpackedJson(packed) as EmojiPage;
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
  const whole = glyphOf(character);
  if (whole !== undefined) return [whole];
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

export const hasEmoji = (character: string): boolean => glyphsOf(character).length > 0;

/** Whether a character is one emoji, and not a sequence that is drawn as its parts. */
export const isKnownEmoji = (character: string): boolean =>
  glyphOf(character.replace(/\ufe0e|\ufe0f|\u200d$/g, '')) !== undefined;

const enlarged = (outline: string): string =>
  outline.replace(/\d+/g, (digits) => String((Number(digits) * EM) / EMOJI_EM));

/** It sets one character at a time. */
export const EMOJI: GlyphSource = {
  shape: (character) => glyphsOf(character).map((id) => plainGlyph(id, 1)),

  layersOf: (id) =>
    layers.get(id, () => {
      const page = pageAt(Math.floor(id / PAGE_SIZE));
      return page.layers[id % PAGE_SIZE].map(([index, color]) => ({
        outline: enlarged(page.outlines[index]),
        color,
      }));
    }),
};
