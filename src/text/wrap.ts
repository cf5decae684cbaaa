// Paragraphs as lines of at most a given width, in ems.
import { segmentsOf } from '../scene/characters';
import { lineOf, wholeLine, type Line } from './line';
import type { Paragraph } from './paragraph';

/** Thai, Lao, Burmese and Khmer have no spaces between words. The platform has their dictionaries. */
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+/g;

function breaksBetweenWords(text: string): number[] {
  return [...text.matchAll(UNSPACED)].flatMap(({ 0: run, index }) => {
    let offset = index;
    return segmentsOf(run, 'word')
      .slice(0, -1)
      .map((word) => (offset += word.length));
  });
}

/** The numbers of the characters before which a line may end, in order. The last is the paragraph's end. */
function breaksOf({ characters, fonts }: Paragraph): number[] {
  const text = characters.map((it) => it.text).join('');
  const offsets = new Set([...fonts[0].engine.breaksIn(text), ...breaksBetweenWords(text)]);
  const breaks: number[] = [];
  let offset = 0;
  characters.forEach((character, i) => {
    offset += character.text.length;
    if (offsets.has(offset) || i === characters.length - 1) breaks.push(i + 1);
  });
  return breaks;
}

interface WrappedLine {
  readonly line: Line;
  /** Whether it ends inside a word, or sticks out. */
  readonly broken: boolean;
  /** The line to show in its place if it is the last for which there is room. */
  readonly cut: () => Line;
}

type Fits = (line: Line) => boolean;

/** Widths are sums of fractions, so text must still fit into a width that was measured from it. */
const SLACK = 1e-9;
const LONG_WORD = 32;
const SOFT_HYPHEN = '\xad';

/**
 * The last number from `first` up to `end` that passes a test which only the lower ones pass, or
 * `first - 1`. It tries low ones first, as measuring a long line costs more than a short one.
 */
export function lastThat(first: number, end: number, passes: (n: number) => boolean): number {
  let [low, high] = [first - 1, end];
  for (let step = 1; low + step < high; step *= 2) {
    if (passes(low + step)) low += step;
    else high = low + step;
  }
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** Breaks one paragraph into lines, at as many widths as are asked for. */
export class Wrapper {
  private readonly whole: Line;
  private breaks: readonly number[] | undefined;

  constructor(private readonly paragraph: Paragraph) {
    this.whole = wholeLine(paragraph);
  }

  *lines(width: number): Generator<WrappedLine> {
    const fits: Fits = (line) => line.width <= width + SLACK;
    if (fits(this.whole)) {
      yield { line: this.whole, broken: false, cut: () => this.cut(0, fits) };
      return;
    }
    const breaks = (this.breaks ??= breaksOf(this.paragraph));
    const { characters } = this.paragraph;
    // Spaces at the start stay with the first word, so that they never make a blank line.
    const firstWord = characters.findIndex(({ shown }) => shown.trim() !== '');
    for (let end = 0, next = 0; end < characters.length;) {
      const start = end;
      while (breaks[next] <= Math.max(start, firstWord)) next++;
      const found = lastThat(next, breaks.length, (i) => {
        const word = Math.max(start, breaks[i - 1] ?? 0);
        return this.mayFit(start, word, breaks[i], fits) && fits(this.line(start, breaks[i]));
      });
      const broken = found < next;
      end = broken ? this.withinWord(start, breaks[next], fits) : breaks[found];
      yield { line: this.line(start, end), broken, cut: () => this.cut(start, fits) };
    }
  }

  /** A line without the spaces at its end, and with a hyphen if it ends on a soft one. */
  private line(start: number, end: number, ending?: string): Line {
    const { characters } = this.paragraph;
    const hyphen = end < characters.length && characters[end - 1]?.text === SOFT_HYPHEN;
    let last = end;
    while (last > start && /^[\s\xad]$/.test(characters[last - 1].text)) last--;
    return lineOf(this.paragraph, start, last, ending ?? (hyphen ? '-' : ''));
  }

  /** Tries a line with ever more of a very long word, which then is not measured whole for each line. */
  private mayFit(start: number, word: number, end: number, fits: Fits): boolean {
    for (let length = 2; end - word > 2 * length + LONG_WORD; length *= 2) {
      if (!fits(this.line(start, word + length))) return false;
    }
    return true;
  }

  /** Where to break a word that is wider than a line. Each line gets one character at least. */
  private withinWord(start: number, wordEnd: number, fits: Fits): number {
    let end = lastThat(start + 2, wordEnd, (i) => fits(this.line(start, i)));
    while (end < wordEnd && this.paragraph.characters[end].text === ' ') end++;
    return end;
  }

  /** As many characters as fit before an ellipsis. */
  private cut(start: number, fits: Fits): Line {
    const { characters, fonts } = this.paragraph;
    const ellipsis = fonts.some((font) => font.coverageOf('…') !== 'none') ? '…' : '...';
    const upTo = (end: number): Line => this.line(start, end, ellipsis);
    return upTo(lastThat(start + 1, characters.length + 1, (end) => fits(upTo(end))));
  }
}

function* linesOf(paragraphs: readonly Wrapper[], width: number): Generator<WrappedLine> {
  for (const paragraph of paragraphs) yield* paragraph.lines(width);
}

/** Blank lines past the last are left out with no ellipsis, for nothing is lost with them. */
const isBlank = ({ text }: Line): boolean => text.trim() === '';

/** Whether the paragraphs go into `maxLines` lines with no word broken. */
export function fitsIn(paragraphs: readonly Wrapper[], width: number, maxLines: number): boolean {
  let count = 0;
  for (const { line, broken } of linesOf(paragraphs, width)) {
    if (broken || (++count > maxLines && !isBlank(line))) return false;
  }
  return true;
}

/** The paragraphs in at most `maxLines` lines. */
export function wrap(paragraphs: readonly Wrapper[], width: number, maxLines: number): Line[] {
  const kept: WrappedLine[] = [];
  for (const next of linesOf(paragraphs, width)) {
    if (kept.length < maxLines) kept.push(next);
    else if (!isBlank(next.line))
      return kept.map((it, i) => (i < maxLines - 1 ? it.line : it.cut()));
  }
  return kept.map(({ line }) => line);
}
