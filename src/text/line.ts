// A paragraph as glyphs, and any stretch of it as one line. Lengths are in ems of the paragraph's size.
import { EMOJI, isKnownEmoji } from './emoji';
import { MISSING } from './fallback';
import { paragraphOf, type Character, type Paragraph } from './paragraph';
import { isTypeface, JOINED_EMOJI, type Typeface } from './typeface';

export interface LineGlyph {
  /** The first of the characters that it shows. That has its font and its style. */
  readonly character: Character;
  readonly id: number;
  /** Its offset from the pen. */
  readonly x: number;
  readonly y: number;
  /** With the letter spacing to its right. */
  readonly advance: number;
  readonly spacing: number;
}

export interface Line {
  readonly characters: readonly Character[];
  /** From left to right. */
  readonly glyphs: readonly LineGlyph[];
  /** The advance, without letter spacing at its end. */
  readonly width: number;
}

/** Scripts whose letters join, and so are never spaced. */
const CURSIVE = new Set([
  'Arabic',
  'Syriac',
  'Nko',
  'Mandaic',
  'Mongolian',
  'Phags_Pa',
  'Hanifi_Rohingya',
]);

/** A joined emoji is shaped alone, as its font may need it spelled another way. */
const hasJoiner = ({ shown }: Character): boolean => shown.length > 1 && JOINED_EMOJI.test(shown);

/** A font shapes a run of characters together. Only a change of colour does not end the run. */
const continuesRun = (first: Character, next: Character): boolean =>
  next.shown === '' ||
  (first.font === next.font &&
    first.level === next.level &&
    first.script === next.script &&
    first.style.scale === next.style.scale &&
    isTypeface(first.font) &&
    !hasJoiner(first) &&
    !hasJoiner(next));

/** Glyphs in the order of their characters. */
class Shaping {
  readonly glyphs: LineGlyph[] = [];
  /** For each character and for the end: its first glyph, and the pen's position before that. */
  readonly starts: number[] = [];
  readonly pens: number[] = [];
  /** The characters before which the glyphs cannot simply be parted. */
  readonly unsafe = new Set<number>();
  private pen = 0;

  constructor(
    private readonly characters: readonly Character[],
    private readonly spacing: number,
  ) {
    for (let start = 0, end = 1; start < characters.length; start = end++) {
      if (characters[start].shown === '') continue;
      while (end < characters.length && continuesRun(characters[start], characters[end])) end++;
      this.addRun(start, end);
    }
    this.reach(characters.length);
  }

  /** Records that the next glyph is the first for the characters up to `index`. */
  private reach(index: number): void {
    while (this.starts.length <= index) {
      this.starts.push(this.glyphs.length);
      this.pens.push(this.pen);
    }
  }

  private addRun(start: number, end: number): void {
    const { characters } = this;
    const { font, level, script, style } = characters[start];
    const { scale } = style;
    const [rightToLeft, isCursive] = [level % 2 === 1, CURSIVE.has(script)];
    const context = (index: number): string => (isCursive ? (characters[index]?.shown ?? '') : '');
    let text = '';
    for (let i = start; i < end; i++) text += characters[i].shown;
    // An icon font has nothing but ligatures.
    const noLigatures = this.spacing !== 0 && !isCursive && isTypeface(font) && font.isForText;
    const shaped = font.shape(text, {
      rightToLeft,
      noLigatures,
      before: context(start - 1),
      after: context(end),
    });

    let [index, indexEnd] = [start, characters[start].shown.length];
    this.reach(start);
    for (let n = 0; n < shaped.length; n++) {
      const i = rightToLeft ? shaped.length - 1 - n : n;
      const { id, x, y, advance, cluster, unsafeToBreak } = shaped[i];
      while (cluster >= indexEnd && index + 1 < end) {
        indexEnd += characters[++index].shown.length;
        // A character that no cluster starts with is part of a ligature.
        if (cluster >= indexEnd || unsafeToBreak) this.unsafe.add(index);
      }
      this.reach(index);
      const character = characters[index];
      const isSpaced =
        shaped[i + 1]?.cluster !== cluster && (!isCursive || character.shown === ' ');
      const spacing = isSpaced ? this.spacing : 0;
      this.glyphs.push({
        character,
        id,
        x: x * scale,
        y: y * scale,
        advance: advance * scale + spacing,
        spacing,
      });
      this.pen += advance * scale + spacing;
    }
    while (++index < end) this.unsafe.add(index);
  }
}

/** The last rule of the bidirectional algorithm: from the highest level down, each run is reversed. */
function inVisualOrder(glyphs: LineGlyph[]): LineGlyph[] {
  const highest = glyphs.reduce((most, it) => Math.max(most, it.character.level), 0);
  for (let level = highest; level > 0; level--) {
    for (let start = 0, end = 0; start < glyphs.length; start = ++end) {
      while (end < glyphs.length && glyphs[end].character.level >= level) end++;
      for (let i = start, j = end - 1; i < j; i++, j--)
        [glyphs[i], glyphs[j]] = [glyphs[j], glyphs[i]];
    }
  }
  return glyphs;
}

function lineOf(characters: readonly Character[], logical: LineGlyph[]): Line {
  const glyphs = inVisualOrder(logical);
  const width = glyphs.reduce((sum, it) => sum + it.advance, 0) - (glyphs.at(-1)?.spacing ?? 0);
  return { characters, glyphs, width: Math.max(0, width) };
}

/** A paragraph that is shaped once. A line is shaped again only if it is cut where that matters. */
export class ShapedParagraph {
  private readonly shaping: Shaping;

  constructor(readonly paragraph: Paragraph) {
    this.shaping = new Shaping(paragraph.characters, paragraph.spacing);
  }

  /** The width of the characters from `start` up to `end` within the paragraph, which is near that of their line. */
  roughWidth(start: number, end: number): number {
    return this.shaping.pens[end] - this.shaping.pens[start];
  }

  /** The characters from `start` up to `end` as a line. `ending` is an ellipsis or a hyphen to add. */
  line(start = 0, end = this.paragraph.characters.length, ending = ''): Line {
    const { characters: all, direction, spacing, style } = this.paragraph;
    const { glyphs: allGlyphs, starts, unsafe } = this.shaping;
    const characters = all.slice(start, end);
    const glyphs =
      unsafe.has(start) || unsafe.has(end)
        ? new Shaping(characters, spacing).glyphs
        : allGlyphs.slice(starts[start], starts[end]);
    if (!ending) return lineOf(characters, glyphs);
    const added = paragraphOf(ending, (all[end - 1] ?? all[start])?.style ?? style, {
      direction,
    }).characters;
    return lineOf([...characters, ...added], [...glyphs, ...new Shaping(added, spacing).glyphs]);
  }
}

/** Text in one style on one line. */
export const plainLine = (
  text: string,
  fonts: readonly Typeface[],
  direction: 'ltr' | 'rtl',
): Line => new ShapedParagraph(paragraphOf(text, { fonts, scale: 1 }, { direction })).line();

export const textOf = ({ characters }: Line): string =>
  characters.reduce((all, it) => all + it.text, '');

const isMissing = ({ font, shown }: Character): boolean =>
  font === MISSING ? shown.trim() !== '' : font === EMOJI && !isKnownEmoji(shown);

/** The characters of lines that no font has, each once and in the order that they were written. */
export function missingIn(lines: readonly Line[]): string[] {
  const missing: string[] = [];
  for (const { characters } of lines) {
    for (const character of characters) if (isMissing(character)) missing.push(character.text);
  }
  return missing.length > 1 ? [...new Set(missing)] : missing;
}
