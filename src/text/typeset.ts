import { checked, fail, integer, nonNegative, number } from '../check/expect';
import { oneOf, positive } from '../check/expect';
import { optionsOf } from '../check/options';
import { color } from '../color/normal';
import type { Box } from '../geometry/plane';
import type { Scene, Text } from '../scene/nodes';
import { leftOf, limitedText, oneLine } from '../scene/text-metrics';
import { glyphCounter, GlyphsBuilder } from './draw';
import { typefaces, type Font } from './font';
import { missingIn } from './line';
import { paragraphOf } from './paragraph';
import type { Typeface } from './typeface';
import { fitsIn, lastThat, wrap, Wrapper } from './wrap';

/** How `typeset` sets its text. */
export interface TypesetOptions {
  /**
   * A font, or several in order of preference. The first gives the lines their height. What they
   * all lack comes from the shipped font and emoji.
   */
  readonly font: Font | readonly Font[];
  /** The height of the em, in scene units. */
  readonly size: number;
  /** A CSS colour. Colour emoji take only its alpha. */
  readonly color: string;
  /** Which part of each line lies at `x`. The default is `'left'`. */
  readonly align?: Text['align'] | undefined;
  /** What lies at `y`: the baseline of the first line (the default), or the top or middle of `box`. */
  readonly anchor?: 'baseline' | 'top' | 'middle' | undefined;
  /** Wraps lines where Unicode allows. A word that is wider still is broken. */
  readonly maxWidth?: number | undefined;
  /** Cuts what does not fit in this many lines, between whole characters and with an ellipsis. */
  readonly maxLines?: number | undefined;
  /** Shrinks the text, down to this size, before a word is broken or anything is cut. */
  readonly minSize?: number | undefined;
  /** From one baseline to the next, in ems. The default is the first font's own. */
  readonly lineHeight?: number | undefined;
  /** The direction of each paragraph. By default it is `'rtl'` only if all its letters are. */
  readonly direction?: 'ltr' | 'rtl' | undefined;
}

/** Text that has been set. */
export interface Typeset {
  /** One Glyphs node for each line that draws anything. */
  readonly scene: Scene;
  /** As wide as the advance of the widest line, and as high as all the lines. */
  readonly box: Box;
  /** The text of each line, as it was wrapped and cut. */
  readonly lines: readonly string[];
  /** The characters that no font has, and that are drawn as boxes. Each is listed once. */
  readonly missing: readonly string[];
}

const LINE_BREAK = /\r\n|[\n\v\f\r\x85\u2028\u2029]/;
/** Shrinking tries sizes about 2% apart, so that few sizes occur and their masks are used again. */
const STEPS_TO_HALVE = 32;

const OPTIONS = [
  'font',
  'size',
  'color',
  'align',
  'anchor',
  'maxWidth',
  'maxLines',
  'minSize',
  'lineHeight',
  'direction',
];

function readOptions(value: unknown) {
  const given = optionsOf(value, OPTIONS);
  const optional = <T>(name: string, read: (value: unknown, place: string) => T): T | undefined =>
    given[name] === undefined ? undefined : read(given[name], name);
  const bound = (name: string, read: typeof number): number =>
    given[name] === Infinity ? Infinity : (optional(name, read) ?? Infinity);
  if (given.weight !== undefined)
    fail('weight', 'belongs to the font: use loadFont(bytes, { weight }), or load a bold file');
  const size = nonNegative(given.size, 'size');
  return {
    fonts: typefaces(given.font, 'font'),
    size,
    color: color(given.color, 'color'),
    align: oneOf(given.align ?? 'left', 'align', ['left', 'center', 'right']),
    anchor: oneOf(given.anchor ?? 'baseline', 'anchor', ['baseline', 'top', 'middle']),
    maxWidth: bound('maxWidth', nonNegative),
    maxLines: bound('maxLines', (it, place) => integer(it, place, 1)),
    minSize: Math.min(size, optional('minSize', positive) ?? size),
    lineHeight: optional('lineHeight', nonNegative),
    direction: optional('direction', (it, place) => oneOf(it, place, ['ltr', 'rtl'])),
  };
}

type Settings = ReturnType<typeof readOptions>;

/** The paragraphs of a text at any size. They differ only in a font that has optical sizes. */
function paragraphsOf(text: string, { fonts, direction }: Settings): (size: number) => Wrapper[] {
  let last: { fonts: Typeface[]; paragraphs: Wrapper[] } | undefined;
  return (size) => {
    const sized = fonts.map((font) => font.atSize(size));
    if (last?.fonts.every((font, i) => font === sized[i])) return last.paragraphs;
    const paragraphs = text
      .split(LINE_BREAK)
      .map((line) => new Wrapper(paragraphOf(oneLine(line), sized, direction)));
    last = { fonts: sized, paragraphs };
    return paragraphs;
  };
}

/** The largest size at which the text fits, or else the smallest that is allowed. */
function fittedSize(paragraphsAt: (size: number) => Wrapper[], settings: Settings): number {
  const { size, minSize, maxWidth, maxLines } = settings;
  const fitsAt = (tried: number): boolean =>
    fitsIn(paragraphsAt(tried), maxWidth / tried, maxLines);
  if (minSize === size || maxWidth === Infinity || fitsAt(size)) return size;
  const sizeAt = (step: number): number => Math.max(minSize, size / 2 ** (step / STEPS_TO_HALVE));
  const steps = Math.ceil((Math.log2(size) - Math.log2(minSize)) * STEPS_TO_HALVE);
  return sizeAt(lastThat(1, steps, (step) => !fitsAt(sizeAt(step))) + 1);
}

/** The height of a line, the top of the first from `y`, and its baseline from `y`. */
function heights(count: number, size: number, { fonts, anchor, lineHeight }: Settings) {
  const { ascent, descent, lineGap } = fonts[0];
  // Baselines lie on whole units, as in a browser, unless those are too coarse for the letters.
  const rounded = (length: number): number => (size >= 8 ? Math.round(length) : length);
  const step =
    lineHeight === undefined ? rounded((ascent + descent + lineGap) * size) : lineHeight * size;
  const toBaseline = (step + (ascent - descent) * size) / 2;
  if (anchor === 'baseline') return { step, top: -rounded(toBaseline), baseline: 0 };
  const top = anchor === 'top' ? 0 : (-count * step) / 2;
  return { step, top, baseline: rounded(top + toBaseline) };
}

/**
 * Sets text in your own font, as Glyphs that every interpreter draws alike. `\n` starts a line.
 *
 * @example
 * ```ts
 * const { scene, box } = typeset(40, 80, name, { font, size: 48, color: 'white', maxWidth: 400, maxLines: 1 });
 * ```
 */
export function typeset(x: number, y: number, text: string, options: TypesetOptions): Typeset {
  checked('INVALID_SCENE', () => {
    number(x, 'typeset x');
    number(y, 'typeset y');
    limitedText(text, 'typeset text');
  });
  const settings = checked('INVALID_OPTION', () => readOptions(options));
  const { align, maxWidth, maxLines } = settings;
  const paragraphsAt = paragraphsOf(text, settings);
  const size = fittedSize(paragraphsAt, settings);
  const lines = wrap(paragraphsAt(size), size > 0 ? maxWidth / size : Infinity, maxLines);
  const { step, top, baseline } = heights(lines.length, size, settings);
  const counted = glyphCounter('typeset text');
  const scene = lines
    .map(({ text, words, width }, i) => {
      const builder = new GlyphsBuilder({ text, size, color: settings.color }).addWords(words);
      return counted(builder.build(leftOf({ x, align }, width * size), y + baseline + i * step));
    })
    .filter(({ glyphs }) => glyphs.length > 0);
  const w = lines.reduce((widest, line) => Math.max(widest, line.width), 0) * size;
  const box = { x: leftOf({ x, align }, w), y: y + top, w, h: lines.length * step };
  return { scene, box, lines: lines.map((line) => line.text), missing: missingIn(lines) };
}
