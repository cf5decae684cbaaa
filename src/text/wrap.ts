// Paragraphs as lines of at most a given width, in ems.
import { segmentsOf } from '../scene/characters';
import { ShapedParagraph, type Line } from './line';
import type { Character, Paragraph } from './paragraph';

/** Thai, Lao, Burmese and Khmer have no spaces between words. The platform has their dictionaries. */
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+/g;
/** Widths are sums of fractions, so text must still fit into a width that was measured from it. */
const SLACK = 1e-9;
/** An ellipsis, and shaping a line apart from its paragraph, change its width by fewer ems than this. */
const ROUGH_ERROR = 3;
const SOFT_HYPHEN = '\xad';

/** The indices of the characters before which a line may end, in order. The last is the paragraph's end. */
function breaksOf({ characters, style }: Paragraph): number[] {
  const text = characters.reduce((all, it) => all + it.text, '');
  const isBreak = new Uint8Array(text.length + 1);
  for (const offset of style.fonts[0].engine.breaksIn(text)) isBreak[offset] = 1;
  for (const { 0: run, index } of text.matchAll(UNSPACED)) {
    let offset = index;
    for (const word of segmentsOf(run, 'word').slice(0, -1)) isBreak[(offset += word.length)] = 1;
  }
  const breaks: number[] = [];
  let offset = 0;
  characters.forEach((character, i) => {
    offset += character.text.length;
    if (isBreak[offset] || offset === text.length) breaks.push(i + 1);
  });
  return breaks;
}

/** The last number from `first` up to `end` that passes a test which only the lower ones pass, or `first - 1`. */
export function lastThat(first: number, end: number, passes: (n: number) => boolean): number {
  let [low, high] = [first - 1, end];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}

const isSpace = ({ text }: Character): boolean => text.trim() === '';

/** The characters of a paragraph that make a line. */
interface Stretch {
  readonly wrapper: Wrapper;
  readonly start: number;
  readonly end: number;
  /** Whether it ends inside a word, or sticks out. */
  readonly broken: boolean;
}

/** Breaks one paragraph into lines, at as many widths as are asked for. */
export class Wrapper {
  private readonly shaped: ShapedParagraph;
  private readonly characters: readonly Character[];
  private readonly whole: Line;
  /** How far a line's rough width may be from its real one. */
  private readonly margin: number;
  private breaks: readonly number[] | undefined;

  constructor(private readonly paragraph: Paragraph) {
    this.shaped = new ShapedParagraph(paragraph);
    this.characters = paragraph.characters;
    this.whole = this.shaped.line();
    const largest = this.characters.reduce((most, it) => Math.max(most, it.style.scale), 0);
    this.margin = ROUGH_ERROR * (largest + Math.abs(paragraph.spacing));
  }

  /** Adds its lines to `lines`. */
  wrap(width: number, lines: Stretch[]): void {
    const { characters } = this;
    if (this.whole.width <= width + SLACK) {
      lines.push({ wrapper: this, start: 0, end: Infinity, broken: false });
      return;
    }
    const breaks = (this.breaks ??= breaksOf(this.paragraph));
    // Spaces at the start stay with the first word, so that they never make a blank line.
    const firstWord = characters.findIndex(({ shown }) => shown.trim() !== '');
    for (let start = 0, end = 0, next = 0; start < characters.length; start = end) {
      while (breaks[next] <= Math.max(start, firstWord)) next++;
      const found = lastThat(next, breaks.length, (i) => this.fits(start, breaks[i], width));
      const broken = found < next;
      end = broken ? this.withinWord(start, breaks[next], width) : breaks[found];
      lines.push({ wrapper: this, start, end, broken });
    }
  }

  /** A line without the spaces at its end, and with a hyphen if it ends on a soft one. One with no end is whole. */
  line(start: number, end: number, ending?: string): Line {
    if (end === Infinity) return this.whole;
    const hasHyphen =
      end < this.characters.length && this.characters[end - 1]?.text === SOFT_HYPHEN;
    return this.shaped.line(start, this.trimmed(start, end), ending ?? (hasHyphen ? '-' : ''));
  }

  isBlank(start: number, end: number): boolean {
    return this.characters.slice(start, end).every(isSpace);
  }

  /** As many characters as fit before an ellipsis. */
  cut(start: number, width: number): Line {
    const { fonts } = this.paragraph.style;
    const ellipsis = fonts.some((font) => font.coverageOf('…') !== 'none') ? '…' : '...';
    const fits = (end: number): boolean => this.fits(start, end, width, ellipsis);
    return this.line(start, lastThat(start + 1, this.characters.length + 1, fits), ellipsis);
  }

  private trimmed(start: number, end: number): number {
    const { characters } = this;
    let last = end;
    while (
      last > start &&
      (isSpace(characters[last - 1]) || characters[last - 1].text === SOFT_HYPHEN)
    )
      last--;
    return last;
  }

  private fits(start: number, end: number, width: number, ending?: string): boolean {
    const excess = this.shaped.roughWidth(start, this.trimmed(start, end)) - width;
    if (Math.abs(excess) > this.margin) return excess < 0;
    return this.line(start, end, ending).width <= width + SLACK;
  }

  /** Where to break a word that is wider than a line. Each line gets one character at least. */
  private withinWord(start: number, wordEnd: number, width: number): number {
    let end = lastThat(start + 2, wordEnd, (i) => this.fits(start, i, width));
    while (end < wordEnd && this.characters[end].text === ' ') end++;
    return end;
  }
}

/** The first `maxLines` lines, and whether more is lost than blank lines. */
function stretchesOf(paragraphs: readonly Wrapper[], width: number, maxLines: number) {
  const kept: Stretch[] = [];
  for (const paragraph of paragraphs) paragraph.wrap(width, kept);
  const isCut = kept
    .splice(maxLines)
    .some(({ wrapper, start, end }) => !wrapper.isBlank(start, end));
  return { kept, isCut };
}

/** Whether the paragraphs go into `maxLines` lines with no word broken. */
export function fitsIn(paragraphs: readonly Wrapper[], width: number, maxLines: number): boolean {
  const { kept, isCut } = stretchesOf(paragraphs, width, maxLines);
  return !isCut && !kept.some(({ broken }) => broken);
}

/** The paragraphs in at most `maxLines` lines. */
export function wrap(paragraphs: readonly Wrapper[], width: number, maxLines: number): Line[] {
  const { kept, isCut } = stretchesOf(paragraphs, width, maxLines);
  return kept.map(({ wrapper, start, end }, i) =>
    isCut && i === maxLines - 1 ? wrapper.cut(start, width) : wrapper.line(start, end),
  );
}
