import {
  checked,
  fail,
  integer,
  isObject,
  list,
  mismatch,
  nonNegative,
  number,
} from '../check/expect';
import { oneOf, positive, string, within } from '../check/expect';
import { optionsOf } from '../check/options';
import { color } from '../color/normal';
import type { Box } from '../geometry/plane';
import type { Glyphs, Text } from '../scene/nodes';
import { leftOf, limitedText, oneLine } from '../scene/text-metrics';
import { glyphCounter, GlyphsBuilder } from './draw';
import { typefaces, type Font } from './font';
import { missingIn, textOf, type Line } from './line';
import { paragraphOf, type Style } from './paragraph';
import { fitsIn, lastThat, wrap, Wrapper } from './wrap';

/** A part of a text that looks different. What it leaves out is as in the options of `typeset`. */
export interface Span {
  readonly text: string;
  readonly font?: Font | readonly Font[] | undefined;
  readonly size?: number | undefined;
  readonly color?: string | undefined;
}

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
  /**
   * Shrinks the text, down to this size, before a word is broken or anything is cut. Spans and letter
   * spacing shrink in proportion.
   */
  readonly minSize?: number | undefined;
  /** From one baseline to the next, in ems. The default is the first font's own. */
  readonly lineHeight?: number | undefined;
  /** Scene units to add between characters. It may be negative. */
  readonly letterSpacing?: number | undefined;
  /**
   * The direction of each paragraph. With `'auto'` its first letter decides, as in HTML. By default it
   * is `'rtl'` only if all its letters are.
   */
  readonly direction?: 'ltr' | 'rtl' | 'auto' | undefined;
}

/** Text that has been set. */
export interface Typeset {
  /** One node for each line that draws anything. */
  readonly scene: readonly Glyphs[];
  /** As wide as the advance of the widest line, and as high as all the lines. */
  readonly box: Box;
  /** The text of each line, as it was wrapped and cut. */
  readonly lines: readonly string[];
  /**
   * The characters that no font has, each once. They are drawn as boxes, but an unknown sequence of
   * emoji as its parts.
   */
  readonly missing: readonly string[];
}

const LINE_BREAK = /\r\n|[\n\v\f\r\x85\u2028\u2029]/;
/** Shrinking tries sizes about 2% apart, so that few sizes occur and their masks are used again. */
const STEPS_TO_HALVE = 32;

const SPAN_FIELDS = ['text', 'font', 'size', 'color'];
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
  'letterSpacing',
  'direction',
];

type Check<T> = (value: unknown, place: string) => T;

const optional = <T>(value: unknown, place: string, check: Check<T>): T | undefined =>
  value === undefined ? undefined : check(value, place);

const bound = (value: unknown, place: string, check: Check<number>): number =>
  value === undefined || value === Infinity ? Infinity : check(value, place);

function readOptions(value: unknown) {
  if (isObject(value) && value.weight !== undefined)
    fail(
      'typeset weight',
      'belongs to the font: use loadFont(bytes, { weight }), or load a bold file',
    );
  const given = optionsOf(value, OPTIONS, 'typeset options');
  const size = nonNegative(given.size, 'typeset size');
  const letterSpacing = optional(given.letterSpacing, 'typeset letterSpacing', number) ?? 0;
  return {
    style: { fonts: typefaces(given.font, 'typeset font'), scale: 1 },
    size,
    color: color(given.color, 'typeset color'),
    align: oneOf(given.align ?? 'left', 'typeset align', ['left', 'center', 'right']),
    anchor: oneOf(given.anchor ?? 'baseline', 'typeset anchor', ['baseline', 'top', 'middle']),
    maxWidth: bound(given.maxWidth, 'typeset maxWidth', nonNegative),
    maxLines: bound(given.maxLines, 'typeset maxLines', (it, place) => integer(it, place, 1)),
    minSize: Math.min(size, optional(given.minSize, 'typeset minSize', positive) ?? size),
    lineHeight: optional(given.lineHeight, 'typeset lineHeight', nonNegative),
    spacing: size > 0 ? letterSpacing / size : 0,
    direction: optional(given.direction, 'typeset direction', (it, place) =>
      oneOf(it, place, ['ltr', 'rtl', 'auto']),
    ),
  };
}

type Settings = ReturnType<typeof readOptions>;

interface StyledText {
  readonly text: string;
  readonly style: Style;
}

function readSpan(value: unknown, { style, size }: Settings): StyledText {
  if (typeof value === 'string') return { text: value, style };
  if (!isObject(value)) mismatch(value, '', 'a string, or a span such as { text, color }');
  const span = optionsOf(value, SPAN_FIELDS, '');
  const ownSize = optional(span.size, 'size', positive) ?? size;
  return {
    text: string(span.text, 'text'),
    style: {
      fonts: optional(span.font, 'font', typefaces) ?? style.fonts,
      scale: size > 0 ? ownSize / size : 1,
      color: optional(span.color, 'color', color),
    },
  };
}

function readText(value: unknown, settings: Settings): StyledText[] {
  if (typeof value === 'string')
    return [{ text: limitedText(value, 'typeset text'), style: settings.style }];
  if (!Array.isArray(value))
    mismatch(value, 'typeset text', 'a string, or an array of strings and spans');
  const spans = list(value, 'typeset text', (span) => readSpan(span, settings));
  within('typeset text', () => limitedText(spans.map(({ text }) => text).join(''), ''));
  return spans;
}

/** A style for text of a size. It is another only in a font that has optical sizes. */
const atSize = (style: Style, size: number): Style =>
  hasOpticalSizes(style)
    ? { ...style, fonts: style.fonts.map((font) => font.atSize(size * style.scale)) }
    : style;

const hasOpticalSizes = ({ fonts }: Style): boolean => fonts.some(({ face }) => face.axes.opsz);

function paragraphsOf(spans: readonly StyledText[], size: number, settings: Settings): Wrapper[] {
  const { direction, spacing } = settings;
  const base = atSize(settings.style, size);
  const text = spans.reduce((all, span) => all + span.text, '');
  const styles = spans.some(({ style }) => style !== settings.style)
    ? spans.flatMap((span) => Array<Style>(span.text.length).fill(atSize(span.style, size)))
    : undefined;
  let offset = 0;
  return text.split(LINE_BREAK).map((line) => {
    const own = styles?.slice(offset, offset + line.length);
    offset += line.length;
    offset += text.startsWith('\r\n', offset) ? 2 : 1;
    return new Wrapper(paragraphOf(oneLine(line), base, { direction, spacing, styles: own }));
  });
}

/** The lines at the largest size at which they fit, or else at the smallest that is allowed. */
function fittedLines(
  spans: readonly StyledText[],
  settings: Settings,
): { lines: Line[]; size: number } {
  const { size: fullSize, minSize, maxWidth, maxLines } = settings;
  const atFullSize = paragraphsOf(spans, fullSize, settings);
  const paragraphsAt = (size: number): Wrapper[] =>
    size !== fullSize && spans.some(({ style }) => hasOpticalSizes(style))
      ? paragraphsOf(spans, size, settings)
      : atFullSize;
  const fitsAt = (size: number): boolean => fitsIn(paragraphsAt(size), maxWidth / size, maxLines);
  let size = fullSize;
  if (minSize < fullSize && maxWidth < Infinity && !fitsAt(fullSize)) {
    const sizeAt = (step: number): number =>
      Math.max(minSize, fullSize / 2 ** (step / STEPS_TO_HALVE));
    const steps = Math.ceil((Math.log2(fullSize) - Math.log2(minSize)) * STEPS_TO_HALVE);
    size = sizeAt(lastThat(1, steps, (step) => !fitsAt(sizeAt(step))) + 1);
  }
  return { lines: wrap(paragraphsAt(size), size > 0 ? maxWidth / size : Infinity, maxLines), size };
}

/** The baseline of each line, from `y`, and the top and height of them all. As in CSS, a line grows to hold its spans. */
function heightsOf(lines: readonly Line[], size: number, { style, anchor, lineHeight }: Settings) {
  // Baselines lie on whole units, as in a browser, unless those are too coarse for the glyphs.
  const rounded = (length: number): number => (size >= 8 ? Math.round(length) : length);
  let height = 0;
  const baselines = lines.map(({ characters }) => {
    let [above, below] = [-Infinity, -Infinity];
    const hold = ({ fonts, scale }: Style): void => {
      const { ascent, descent, lineGap } = fonts[0].heights;
      const em = size * scale;
      const step =
        lineHeight === undefined ? rounded((ascent + descent + lineGap) * em) : lineHeight * em;
      above = Math.max(above, (step + (ascent - descent) * em) / 2);
      below = Math.max(below, (step - (ascent - descent) * em) / 2);
    };
    hold(style);
    characters.forEach(
      (it, i) => it.style !== (characters[i - 1]?.style ?? style) && hold(it.style),
    );
    height += above + below;
    return height - below;
  });
  const [first] = baselines;
  const top = anchor === 'baseline' ? -rounded(first) : anchor === 'top' ? 0 : -height / 2;
  const start = anchor === 'baseline' ? 0 : rounded(top + first);
  const snapped = (length: number): number => (lineHeight === undefined ? rounded(length) : length);
  return {
    top,
    height: snapped(height),
    baselines: baselines.map((it) => start + snapped(it - first)),
  };
}

/**
 * Sets text in your own font, as Glyphs that every interpreter draws alike. `\n` starts a line. An array
 * of strings and spans is wrapped, shrunk and cut as one text.
 *
 * @example
 * ```ts
 * const { scene, box } = typeset(40, 80, name, { font, size: 48, color: 'white', maxWidth: 400, maxLines: 1 });
 * ```
 */
export function typeset(
  x: number,
  y: number,
  text: string | readonly (string | Span)[],
  options: TypesetOptions,
): Typeset {
  const settings = checked('INVALID_OPTION', () => readOptions(options));
  const spans = checked('INVALID_SCENE', () => {
    number(x, 'typeset x');
    number(y, 'typeset y');
    return readText(text, settings);
  });
  const { align } = settings;
  const { lines, size } = fittedLines(spans, settings);
  const { top, height, baselines } = heightsOf(lines, size, settings);
  const texts = lines.map(textOf);
  const counted = glyphCounter('typeset text');
  const scene = lines
    .map((line, i) => {
      const builder = new GlyphsBuilder({ text: texts[i], size, color: settings.color }).addLine(
        line,
      );
      return counted(builder.build(leftOf({ x, align }, line.width * size), y + baselines[i]));
    })
    .filter(({ glyphs }) => glyphs.length > 0);
  const w = lines.reduce((widest, line) => Math.max(widest, line.width), 0) * size;
  const box = { x: leftOf({ x, align }, w), y: y + top, w, h: height };
  return { scene, box, lines: texts, missing: missingIn(lines) };
}
