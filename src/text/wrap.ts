// Paragraphs as lines of at most a given width, in ems.
import { breaksOf } from './breaks';
import { lineOf, wholeLine, type Line } from './line';
import type { Paragraph } from './paragraph';

export interface Wrapped {
  readonly lines: readonly Line[];
  /** False if text was left out, or a word had to be broken or sticks out. */
  readonly fits: boolean;
}

/** Widths are sums of fractions, so text must still fit into a width that was measured from it. */
const SLACK = 1e-9;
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

  /** At most `most` lines. `more` says that other paragraphs follow, which the last line must show. */
  wrap(width: number, most: number, more: boolean): Wrapped {
    const fits = (line: Line): boolean => line.width <= width + SLACK;
    if (fits(this.whole) && !(more && most === 1)) return { lines: [this.whole], fits: true };
    const count = this.paragraph.characters.length;
    const breaks = (this.breaks ??= breaksOf(this.paragraph));
    const lines: Line[] = [];
    let unbroken = true;
    let [start, next] = [0, 0];
    do {
      while (breaks[next] <= start) next++;
      const found = lastThat(next, breaks.length, (i) => fits(this.line(start, breaks[i])));
      const atBreak = found >= next;
      if (lines.length === most - 1 && (more || !atBreak || breaks[found] < count))
        return { lines: [...lines, this.cut(start, fits)], fits: false };
      const end = atBreak ? breaks[found] : this.withinWord(start, breaks[next], fits);
      unbroken &&= atBreak;
      lines.push(this.line(start, end));
      start = end;
    } while (start < count);
    return { lines, fits: unbroken && !(more && lines.length === most) };
  }

  /** A line without the spaces at its end, and with a hyphen if it ends on a soft one. */
  private line(start: number, end: number, ending?: string): Line {
    const { characters } = this.paragraph;
    const hyphen = end < characters.length && characters[end - 1]?.text === SOFT_HYPHEN;
    let last = end;
    while (last > start && /^[\s\xad]$/.test(characters[last - 1].text)) last--;
    return lineOf(this.paragraph, start, last, ending ?? (hyphen ? '-' : ''));
  }

  /** Where to break a word that is wider than a line. Each line gets one character at least. */
  private withinWord(start: number, wordEnd: number, fits: (line: Line) => boolean): number {
    let end = lastThat(start + 2, wordEnd, (i) => fits(this.line(start, i)));
    while (end < wordEnd && this.paragraph.characters[end].text === ' ') end++;
    return end;
  }

  /** As many characters as fit before an ellipsis. */
  private cut(start: number, fits: (line: Line) => boolean): Line {
    const { characters, fonts } = this.paragraph;
    const ellipsis = fonts.some((font) => font.coverageOf('…') !== 'none') ? '…' : '...';
    const upTo = (end: number): Line => this.line(start, end, ellipsis);
    return upTo(lastThat(start + 1, characters.length + 1, (end) => fits(upTo(end))));
  }
}

/** All the paragraphs in at most `maxLines` lines. */
export function wrap(paragraphs: readonly Wrapper[], width: number, maxLines: number): Wrapped {
  const lines: Line[] = [];
  let fits = true;
  for (let i = 0; i < paragraphs.length && lines.length < maxLines; i++) {
    const wrapped = paragraphs[i].wrap(width, maxLines - lines.length, i < paragraphs.length - 1);
    lines.push(...wrapped.lines);
    fits &&= wrapped.fits;
  }
  return { lines, fits };
}
