// A <text> as outlines. Its letters are shaped in runs, and the runs are laid out in chunks, each of
// which starts where the file gives a position.
import { fail, show } from '../check/expect';
import {
  transformBox,
  transformPoint,
  multiply,
  rotation,
  scaling,
  translation,
} from '../geometry/matrix';
import type { Matrix } from '../geometry/matrix';
import { flattened, polyline, type Subpath } from '../geometry/path/subpath';
import type { Box, Point } from '../geometry/plane';
import { Pen } from '../text/draw';
import { missingIn, wholeLine, type Line } from '../text/line';
import { paragraphOf } from '../text/paragraph';
import { Typeface } from '../text/typeface';
import { STEPS } from './budget';
import type { Builder } from './build';
import { isSlanted, type FontBook } from './fonts';
import { lettersOf, type Letter, type Span } from './letters';
import { outlineOf, roundedBox, SHAPES } from './shapes';
import type { Instance } from './source';
import { BLACK, group, joined, type Figure, type Node } from './tree';
import { lengthOf, resolved } from './values';
import { cannotDraw } from './xml';

/** Letters that are shaped together. */
interface Run {
  /** The first of them. The others have its span, and no position. */
  readonly letter: Letter;
  readonly line: Line;
  readonly font: Typeface;
  /** Its advance, with the spacing after it. */
  width: number;
  /** How much wider its glyphs are drawn. */
  stretch: number;
  x: number;
  y: number;
}

const sum = (runs: readonly Run[]): number => runs.reduce((total, it) => total + it.width, 0);

/** The spans that hold a span, from itself outwards. */
function spansAround(span: Span): Span[] {
  const spans = [];
  for (let it: Span | undefined = span; it; it = it.parent) spans.push(it);
  return spans;
}

const fitsLength = ({ element }: Span): boolean => element.attributes.has('textLength');

function standsAlone({ text, span, rotate }: Letter): boolean {
  const { style, path } = span;
  if (path || rotate || style['letter-spacing'] || spansAround(span).some(fitsLength)) return true;
  return text === ' ' && style['word-spacing'] !== 0;
}

const glyphCount = ({ words }: Line): number => words.reduce((n, it) => n + it.glyphs.length, 0);

/** What fonts add to the distance between two letters, in ems. A ligature counts for nothing. */
function kerning(before: string, after: string, fonts: readonly Typeface[]): number {
  const [left, right, both] = [before, after, before + after].map((it) =>
    wholeLine(paragraphOf(it, fonts, 'ltr')),
  );
  const isJoined = glyphCount(both) !== glyphCount(left) + glyphCount(right);
  return isJoined ? 0 : both.width - left.width - right.width;
}

function runsOf(letters: readonly Letter[], book: FontBook): Run[] {
  const runs: Run[] = [];
  const fontsOf = new Map<Span, Typeface[]>();
  for (let start = 0, end = 1; start < letters.length; start = end++) {
    const letter = letters[start];
    const { span } = letter;
    const { style, element } = span;
    const goesOn = (it: Letter): boolean =>
      it.span === span && (it.x ?? it.y) === undefined && !it.dx && !it.dy && !standsAlone(it);
    if (!standsAlone(letter)) while (end < letters.length && goesOn(letters[end])) end++;
    const text = letters.slice(start, end).reduce((all, it) => all + it.text, '');
    const fonts = fontsOf.get(span) ?? book.fontsFor(style, element.place);
    fontsOf.set(span, fonts);
    const line = wholeLine(paragraphOf(text, fonts, style.direction as 'ltr' | 'rtl'));
    const [missing] = missingIn([line]);
    if (missing)
      cannotDraw(element.place, show(missing), 'give a font that has it in the option fonts');
    // Letters of one font are kerned though they lie in two runs, unless a new chunk starts.
    const before = runs.at(-1);
    const size = style['font-size'];
    const isAlike = before?.font === fonts[0] && before.letter.span.style['font-size'] === size;
    if (isAlike && (letter.x ?? letter.y) === undefined)
      before.width += kerning(letters[start - 1].text, letter.text, fonts) * size;
    const spacing = style['letter-spacing'] + (text === ' ' ? style['word-spacing'] : 0);
    const width = line.width * size + spacing;
    runs.push({ letter, line, font: fonts[0], width, stretch: 1, x: 0, y: 0 });
  }
  return runs;
}

/** Spreads or stretches the runs of each element that has a `textLength`. */
function fitLengths(runs: readonly Run[], builder: Builder): void {
  const members = new Map<Span, Run[]>();
  for (const run of runs) {
    const span = spansAround(run.letter.span).find(fitsLength);
    if (span) (members.get(span) ?? members.set(span, []).get(span))?.push(run);
  }
  members.forEach((inside, { element, style, scope }) => {
    const text = builder.source.attribute(element, 'textLength') ?? '';
    const [wanted, own] = [
      resolved(lengthOf(text, style['font-size']) ?? 0, scope.view.w),
      sum(inside),
    ];
    if (!(wanted > 0 && own > 0)) return;
    if (element.attributes.get('lengthAdjust') === 'spacingAndGlyphs')
      for (const run of inside) run.width *= run.stretch = wanted / own;
    else for (const run of inside.slice(0, -1)) run.width += (wanted - own) / (inside.length - 1);
  });
}

/** How far below its position a run's baseline lies. */
function baselineOf({ letter: { span }, font }: Run): number {
  const { style } = span;
  const { ascent, descent, xHeight } = font;
  const own = style['alignment-baseline'];
  const name = own === 'auto' || own === 'baseline' ? style['dominant-baseline'] : own;
  let ems = 0;
  if (name === 'middle') ems = xHeight / 2;
  else if (name === 'central') ems = (ascent - descent) / 2;
  else if (name === 'hanging') ems = 0.8 * ascent;
  else if (name === 'mathematical') ems = ascent / 2;
  else if (name.endsWith('before-edge')) ems = ascent;
  else if (/after-edge|ideographic/.test(name)) ems = -descent;
  const shifts = spansAround(span)
    .slice(0, -1)
    .map(({ style: { 'baseline-shift': shift, 'font-size': size } }) => {
      const half = ((ascent + descent) * size) / 2;
      return shift === 'super'
        ? half
        : shift === 'sub'
          ? -half
          : resolved(lengthOf(shift, size) ?? 0, size);
    });
  return shifts.reduce((y, it) => y - it, ems * style['font-size']);
}

/** Gives each run its `x` and `y`. On a path, those are along it and across it. */
function layOut(runs: readonly Run[]): void {
  let [x, y] = [0, 0];
  for (let start = 0, end = 1; start < runs.length; start = end++) {
    const { letter: first } = runs[start];
    const { path, style, element } = first.span;
    const goesOn = ({ letter }: Run): boolean =>
      letter.span.path === path && (letter.x ?? letter.y) === undefined;
    while (end < runs.length && goesOn(runs[end])) end++;
    const chunk = runs.slice(start, end);
    if (chunk.length > 1 && chunk.some(({ line }) => line.words.some(({ level }) => level > 0)))
      cannotDraw(element.place, 'right-to-left text in several parts', 'convert it to paths');

    if (!path) [x, y] = [first.x ?? x, first.y ?? y];
    else
      [x, y] = [
        first.span.parent && runs[start - 1]?.letter.span.path === path ? (first.x ?? x) : 0,
        0,
      ];
    for (const run of chunk) {
      [run.x, run.y] = [x + (run.letter.dx ?? 0), (y += run.letter.dy ?? 0)];
      x = run.x + run.width;
    }
    const anchors = style.direction === 'rtl' ? 'end middle start' : 'start middle end';
    const shift = ((x - chunk[0].x) * anchors.split(' ').indexOf(style['text-anchor'])) / 2;
    for (const run of chunk) run.x -= shift;
  }
}

/** A function from a distance along a `<textPath>` to the transform there. Past its ends there is none. */
function trackOf(
  { element, style, scope }: Instance,
  builder: Builder,
): (at: number) => Matrix | undefined {
  const { source } = builder;
  const target = source.find(source.attribute(element, 'href'), element, ...SHAPES);
  if (!target) return fail(element.place, 'its href names no path in the file');
  const shape = { element: target, style: source.styleOf(target), scope };
  const [matrix, subpaths] = [builder.transform(shape), outlineOf(shape, source)];
  for (const { segments } of subpaths)
    source.budget.spend(segments.length * STEPS.curve, element.place);
  const steps: { from: Point; start: number; angle: number }[] = [];
  let length = 0;
  for (const contour of flattened(subpaths)) {
    const points = contour.map((it) => transformPoint(matrix, it));
    for (let i = 1; i < points.length; i++) {
      const [from, dx, dy] = [
        points[i - 1],
        points[i].x - points[i - 1].x,
        points[i].y - points[i - 1].y,
      ];
      steps.push({ from, start: length, angle: Math.atan2(dy, dx) });
      length += Math.hypot(dx, dy);
    }
  }
  const offset = lengthOf(source.attribute(element, 'startOffset') ?? '', style['font-size']) ?? 0;
  return (distance) => {
    const at = distance + resolved(offset, length);
    source.budget.spend(steps.length * STEPS.blend, element.place);
    const step = at <= length ? steps.findLast(({ start }) => start <= at) : undefined;
    if (!step) return undefined;
    const turned = multiply(translation(step.from.x, step.from.y), rotation(step.angle));
    return multiply(turned, translation(at - step.start, 0));
  };
}

/** The lines under, over or through a run, in ems. */
function decorationsOf({ letter: { span }, font }: Run, width: number): Subpath[] {
  const heights = { underline: 0.07, overline: -font.ascent, 'line-through': -font.ascent / 3 };
  return Object.entries(heights)
    .filter(([name]) => span.style['text-decoration'].includes(name))
    .map(([, y]) => roundedBox({ x: 0, y, w: width, h: 0.07 }));
}

/** The figures of a run. `matrix` leads from its start on the baseline to the units of the text. */
function figuresOf(run: Run, matrix: Matrix, box: Box | undefined, builder: Builder): Node[] {
  const { line, font, letter, stretch, width } = run;
  const { span } = letter;
  const { place } = span.element;
  const size = span.style['font-size'];
  const fromEms = multiply(matrix, scaling(size * stretch, size));
  const outlines: Subpath[] = [];
  const pictures: Figure[] = [];
  const contourOf = (points: readonly Point[], toText: Matrix): Subpath => {
    builder.source.budget.spend(points.length * STEPS.point, place);
    return polyline(
      points.map((it) => transformPoint(toText, it)),
      true,
    );
  };
  let pen = 0;
  for (const word of line.words) {
    const { font: own } = word;
    // As in a browser, a font that has no italic is slanted.
    const slant = isSlanted(span.style) && own instanceof Typeface && !own.italic ? -0.25 : 0;
    for (const glyph of word.glyphs) {
      if (own instanceof Typeface && !own.outlinesOf(glyph.id, 'normal').some((it) => it.color)) {
        const toText = multiply(fromEms, [1, 0, slant, 1, pen + word.shift + glyph.x, glyph.y]);
        for (const it of own.contoursOf(glyph.id)) outlines.push(contourOf(it, toText));
      } else {
        const words = [{ ...word, glyphs: [glyph] }];
        for (const { points, color } of new Pen(place).draw({ words }, pen, 0, 1, BLACK.color)) {
          const fill = { ...BLACK, color, opacity: span.style['fill-opacity'] };
          pictures.push({ kind: 'figure', place, subpaths: [contourOf(points, fromEms)], fill });
        }
      }
    }
    pen += word.width;
  }
  const lines = decorationsOf(run, width / size / stretch).map(({ segments }) =>
    contourOf(
      segments.map(({ to }) => to),
      fromEms,
    ),
  );
  const paint = (subpaths: Subpath[]): Node[] =>
    subpaths.length > 0 ? builder.figures(span, subpaths, () => box) : [];
  const isThin = span.style['font-weight'] >= 600 && font.weight < 600;
  const letters = paint(outlines).map((it) => (isThin ? emboldened(it, size) : it));
  return [...paint(lines), ...letters, ...(span.style.visibility === 'visible' ? pictures : [])];
}

/** As in a browser, a font that has no bold is thickened. */
function emboldened(node: Node, size: number): Node {
  if (node.kind !== 'figure' || !node.fill || node.stroke) return node;
  const pen = {
    width: size / 32,
    cap: 'butt',
    join: 'miter',
    miterLimit: 4,
    dash: [],
    dashOffset: 0,
  } as const;
  const stroked = (paint: Figure['fill'] & object): Figure => {
    return { ...node, fill: paint, stroke: { ...pen, paint, isNonScaling: false } };
  };
  const { fill, place } = node;
  return group(place, [stroked({ ...fill, opacity: 1 })], { opacity: fill.opacity });
}

export function textOf(instance: Instance, book: FontBook, builder: Builder): Node {
  const letters = lettersOf(instance, builder.source);
  // A text of spaces alone needs no font.
  const runs = letters.some(({ text }) => text !== ' ') ? runsOf(letters, book) : [];
  fitLengths(runs, builder);
  layOut(runs);
  const tracks = new Map<Instance, (at: number) => Matrix | undefined>();
  let box: Box | undefined;
  const placed = runs.flatMap((run) => {
    const { letter, font, width, x, y } = run;
    const { path, style } = letter.span;
    if (path && !tracks.has(path)) tracks.set(path, trackOf(path, builder));
    const middle = path ? tracks.get(path)?.(x + width / 2) : translation(x + width / 2, 0);
    if (!middle || style['font-size'] === 0) return [];
    const start = multiply(middle, translation(-width / 2, y + baselineOf(run)));
    const matrix = multiply(start, rotation(((letter.rotate ?? 0) * Math.PI) / 180));
    const [above, below] = [font.ascent, font.descent].map((it) => it * style['font-size']);
    box = joined(box, transformBox(matrix, { x: 0, y: -above, w: width, h: above + below }));
    return { run, matrix };
  });
  const nodes = placed.flatMap(({ run, matrix }) => {
    const { span } = run.letter;
    const spans = spansAround(span).slice(0, -1);
    const opacity = spans.reduce((all, { style }) => all * style.opacity, 1);
    return group(span.element.place, figuresOf(run, matrix, box, builder), { opacity });
  });
  return group(instance.element.place, nodes, { box: box ?? 'none' });
}
