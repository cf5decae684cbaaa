// A stretch of a paragraph as one line: shaped word by word, and put in the order that it is seen.
import { charactersOf } from '../scene/characters';
import { advanceOf } from '../scene/text-metrics';
import { EMOJI } from './emoji';
import type { GlyphRun } from './engine';
import type { GlyphSource } from './outline';
import { paragraphOf, type Character, type Paragraph } from './paragraph';
import type { Typeface } from './typeface';

/** Characters that were shaped together, or one that no font has. Lengths are in ems. */
export interface Word extends GlyphRun {
  /** Undefined for a box. */
  readonly font: GlyphSource | undefined;
  /** The character that a box stands for. */
  readonly missing?: string;
  readonly level: number;
  /** How far its glyphs are moved to the right, by kerning against the space before it. */
  readonly shift: number;
}

export interface Line {
  readonly text: string;
  /** From left to right. */
  readonly words: readonly Word[];
  /** The advance, in ems. */
  readonly width: number;
}

/** Shaping takes more than linear time, so an endless word is shaped in parts of this many characters. */
const LONGEST_WORD = 128;

/** Ideographs, Hangul syllables and emoji look the same beside anything, so each is shaped once. */
const STANDS_ALONE = /^[\u3400-\u9fff\uac00-\ud7a3\ud83c-\ud83e\ud840-\ud8bf]/;

/** The widths of spaces, for when no font has them. */
const SPACES: Partial<Record<string, number>> = {
  '\u2000': 1 / 2,
  '\u2001': 1,
  '\u2002': 1 / 2,
  '\u2003': 1,
  '\u2009': 1 / 5,
  '\u200a': 1 / 16,
  '\u202f': 1 / 8,
  '\u3000': 1,
};

const sameRun = (a: Character, b: Character): boolean =>
  a.font === b.font && a.level === b.level && a.script === b.script;

/** A word takes the spaces after it along. */
const continues = (before: Character, next: Character): boolean =>
  next.font !== undefined &&
  next.font !== EMOJI &&
  sameRun(before, next) &&
  (next.shown === ' ' || (before.shown !== ' ' && !STANDS_ALONE.test(before.shown)));

function missing({ text, shown, level }: Character, first: Typeface): Word {
  const empty = { level, glyphs: [], shift: 0 };
  if (/^\s$/u.test(shown)) return { ...empty, font: first, width: SPACES[shown] ?? 1 / 4 };
  return { ...empty, font: undefined, missing: text, width: advanceOf(shown) || advanceOf('x') };
}

/** A word after a space is shaped with that space, as fonts kern against it too. */
function shaped(text: string, font: GlyphSource, level: number, afterSpace: boolean): Word {
  const rightToLeft = level % 2 === 1;
  const { glyphs, width } = font.shape(afterSpace ? ` ${text}` : text, rightToLeft);
  const space = afterSpace ? font.shape(' ', rightToLeft).width : 0;
  return { font, level, glyphs, width: width - space, shift: rightToLeft ? 0 : -space };
}

/** The words of the characters from `start` up to `end`, in the order that they were written. */
function wordsOf({ characters, fonts }: Paragraph, start: number, end: number): Word[] {
  const words: Word[] = [];
  const visible = characters.slice(start, end).filter(({ shown }) => shown !== '');
  for (let from = 0, to = 1; from < visible.length; from = to++) {
    const first = visible[from];
    if (!first.font) {
      words.push(missing(first, fonts[0]));
      continue;
    }
    let text = first.shown;
    const last = Math.min(visible.length, from + LONGEST_WORD);
    while (to < last && continues(visible[to - 1], visible[to])) text += visible[to++].shown;
    const afterSpace =
      from > 0 && visible[from - 1].shown === ' ' && sameRun(visible[from - 1], first);
    words.push(shaped(text, first.font, first.level, afterSpace));
  }
  return words;
}

/** The last rule of the bidirectional algorithm: from the highest level down, each run is reversed. */
function inVisualOrder(words: readonly Word[]): Word[] {
  const order = [...words];
  for (let level = words.reduce((most, it) => Math.max(most, it.level), 0); level > 0; level--) {
    for (let start = 0, end = 0; start < order.length; start = ++end) {
      while (end < order.length && order[end].level >= level) end++;
      if (end > start + 1) order.splice(start, end - start, ...order.slice(start, end).reverse());
    }
  }
  return order;
}

/** The characters from `start` up to `end` as a line. `ending` is an ellipsis or a hyphen to add. */
export function lineOf(paragraph: Paragraph, start: number, end: number, ending = ''): Line {
  const { characters, fonts, direction } = paragraph;
  const words = wordsOf(paragraph, start, end);
  if (ending) words.push(...wordsOf(paragraphOf(ending, fonts, direction), 0, ending.length));
  let text = '';
  for (let i = start; i < end; i++) text += characters[i].text;
  const width = words.reduce((sum, word) => sum + word.width, 0);
  return { text: text + ending, words: inVisualOrder(words), width };
}

/** A whole paragraph on one line. */
export const wholeLine = (paragraph: Paragraph): Line =>
  lineOf(paragraph, 0, paragraph.characters.length);

/** The characters that lines show as boxes, each once and in the order that they were written. */
export function missingIn(lines: readonly Line[]): string[] {
  const inLine = ({ text, words }: Line): string[] => {
    const boxes = new Set(words.flatMap(({ missing }) => missing ?? []));
    return boxes.size > 0 ? charactersOf(text).filter((it) => boxes.has(it)) : [];
  };
  return [...new Set(lines.flatMap(inLine))];
}
