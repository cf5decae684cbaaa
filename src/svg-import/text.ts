// A <text> as outlines. Its characters are shaped in runs, and the runs are laid out in chunks, each of
// which starts where the file gives a position.
import { show } from '../check/expect';
import { multiply, rotation, scaling, transformBox, transformPoint } from '../geometry/matrix';
import { translation, type Matrix } from '../geometry/matrix';
import { parsePath } from '../geometry/path/parse';
import { flattened, polyline, type Subpath } from '../geometry/path/subpath';
import type { Box, Point } from '../geometry/plane';
import { EM } from '../scene/nodes';
import { missingIn, plainLine, type Line } from '../text/line';
import { isTypeface, type Typeface } from '../text/typeface';
import { STEPS } from './budget';
import { isSlanted, type FontBook } from './fonts';
import { charactersIn, type Character, type Span } from './characters';
import { figuresOf } from './paint';
import type { Builder, Instance } from './source';
import { BLACK, group, unionOf, type Figure, type Node } from './tree';
import { lengthOf, resolved } from './values';
import { cannotDraw } from './xml';

/** Characters that are shaped together. */
interface Run {
  /** The others have the span of the first, and no position. */
  readonly first: Character;
  readonly line: Line;
  readonly font: Typeface;
  /** Its advance, with the spacing after it. */
  width: number;
  /** How much wider its glyphs are drawn. */
  stretch: number;
  x: number;
  y: number;
}

/** The spans that hold a span, from itself outwards. */
function spansAround(span: Span): Span[] {
  const spans = [];
  for (let it: Span | undefined = span; it; it = it.parent) spans.push(it);
  return spans;
}

const startsChunk = ({ x, y }: Character): boolean => (x ?? y) !== undefined;

function isPlacedAlone({ text, span, rotate }: Character): boolean {
  const { style } = span;
  const isFitted = spansAround(span).some((it) => it.element.attributes.has('textLength'));
  if (rotate || style['letter-spacing'] || isFitted) return true;
  return text === ' ' && style['word-spacing'] !== 0;
}

const glyphCount = ({ glyphs }: Line): number => glyphs.length;

/** What fonts add to the distance between two characters, in ems. Undefined if they form a ligature. */
function kerning(before: string, after: string, fonts: readonly Typeface[]): number | undefined {
  const [left, right, both] = [before, after, before + after].map((it) =>
    plainLine(it, fonts, 'ltr'),
  );
  const isLigature =
    before !== ' ' && after !== ' ' && glyphCount(both) < glyphCount(left) + glyphCount(right);
  return isLigature ? undefined : both.width - left.width - right.width;
}

function runsOf(characters: readonly Character[], book: FontBook): Run[] {
  const runs: Run[] = [];
  const fontsOf = new Map<Span, Typeface[]>();
  for (let start = 0, end = 1; start < characters.length; start = end++) {
    const first = characters[start];
    const { span } = first;
    const { style, element } = span;
    const fonts = fontsOf.get(span) ?? book.fontsFor(style, element.place);
    fontsOf.set(span, fonts);
    let { text } = first;
    const continues = (next: Character): boolean => {
      if (next.span !== span || startsChunk(next) || next.dx || next.dy) return false;
      if (!isPlacedAlone(first) && !isPlacedAlone(next)) return true;
      // A ligature is placed as one, unless the characters are spaced.
      if (style['letter-spacing']) return false;
      return kerning(characters[end - 1].text, next.text, fonts) === undefined;
    };
    for (; end < characters.length && continues(characters[end]); end++)
      text += characters[end].text;
    const line = plainLine(text, fonts, style.direction as 'ltr' | 'rtl');
    const [missing] = missingIn([line]);
    if (missing)
      cannotDraw(element.place, show(missing), 'give a font that has it in the option fonts');
    // Characters of one font are kerned though they lie in two runs, unless a new chunk starts.
    const before = runs.at(-1);
    const size = style['font-size'];
    const isSameFont = before?.font === fonts[0] && before.first.span.style['font-size'] === size;
    if (isSameFont && !startsChunk(first)) {
      const gap = kerning(characters[start - 1].text, first.text, fonts);
      if (gap === undefined && (first.dx || first.dy))
        cannotDraw(element.place, 'dx or dy inside a ligature', 'convert it to paths');
      before.width += (gap ?? 0) * size;
    }
    const spacing = style['letter-spacing'] + (text === ' ' ? style['word-spacing'] : 0);
    const width = line.width * size + spacing;
    runs.push({ first, line, font: fonts[0], width, stretch: 1, x: 0, y: 0 });
  }
  return runs;
}

/** Spreads or stretches the runs of a `<text>` to its `textLength`. */
function fitLength(runs: readonly Run[], { element, style, scope }: Instance): void {
  const text = element.attributes.get('textLength') ?? '';
  const wanted = resolved(lengthOf(text, style['font-size']) ?? 0, scope.view.w);
  const natural = runs.reduce((total, it) => total + it.width, 0);
  if (!(wanted > 0 && natural > 0)) return;
  if (runs.slice(1).some(({ first }) => first.dx || startsChunk(first)))
    cannotDraw(element.place, 'textLength on text with several positions');
  if (element.attributes.get('lengthAdjust') === 'spacingAndGlyphs') {
    for (const run of runs) {
      run.stretch = wanted / natural;
      run.width *= run.stretch;
    }
  } else for (const run of runs.slice(0, -1)) run.width += (wanted - natural) / (runs.length - 1);
}

/** How far below its position a run's baseline lies. */
function baselineOf({ first: { span }, font }: Run): number {
  const { style } = span;
  const { ascent, descent } = font.heights;
  const own = style['alignment-baseline'];
  const name = own === 'auto' || own === 'baseline' ? style['dominant-baseline'] : own;
  let ems = 0;
  if (name === 'middle') ems = font.face.xHeight / 2;
  else if (name === 'central') ems = (ascent - descent) / 2;
  else if (name === 'hanging') ems = 0.8 * ascent;
  else if (name === 'mathematical') ems = ascent / 2;
  else if (name.endsWith('before-edge')) ems = ascent;
  else if (/after-edge|ideographic/.test(name)) ems = -descent;
  return ems * style['font-size'];
}

/** Gives each run its `x` and `y`. */
function layOut(runs: readonly Run[]): void {
  let [x, y] = [0, 0];
  for (let start = 0, end = 1; start < runs.length; start = end++) {
    const { first } = runs[start];
    const { style, element } = first.span;
    while (end < runs.length && !startsChunk(runs[end].first)) end++;
    const chunk = runs.slice(start, end);
    if (
      chunk.length > 1 &&
      chunk.some(({ line }) => line.characters.some(({ level }) => level > 0))
    )
      cannotDraw(element.place, 'right-to-left text in several parts', 'convert it to paths');

    [x, y] = [first.x ?? x, first.y ?? y];
    for (const run of chunk) {
      y += run.first.dy ?? 0;
      [run.x, run.y] = [x + (run.first.dx ?? 0), y];
      x = run.x + run.width;
    }
    const anchors = style.direction === 'rtl' ? 'end middle start' : 'start middle end';
    const shift = ((x - chunk[0].x) * anchors.split(' ').indexOf(style['text-anchor'])) / 2;
    for (const run of chunk) run.x -= shift;
  }
}

/** The figures of a run. `matrix` leads from its start on the baseline to the units of the text. */
function nodesOf(run: Run, matrix: Matrix, box: Box | undefined, builder: Builder): Node[] {
  const { line, font, first, stretch } = run;
  const { span } = first;
  const { place } = span.element;
  const size = span.style['font-size'];
  const fromEms = multiply(matrix, scaling(size * stretch, size));
  const outlines: Subpath[] = [];
  const pictures: Figure[] = [];
  const contourOf = (points: readonly Point[], toText: Matrix): Subpath => {
    builder.source.budget.spend(points.length * STEPS.point, place);
    const vertices = points.map((it) => transformPoint(toText, it));
    return polyline(vertices, true);
  };
  let pen = 0;
  for (const glyph of line.glyphs) {
    const own = glyph.character.font;
    const layers = own.layersOf(glyph.id);
    const isColored = layers.some((it) => it.color);
    // As in a browser, a font that has no italic is slanted.
    const needsSlant = isSlanted(span.style) && isTypeface(own) && !own.face.italic;
    const skew = needsSlant && !isColored ? -0.25 / EM : 0;
    const toText = multiply(fromEms, [1 / EM, 0, skew, 1 / EM, pen + glyph.x, glyph.y]);
    for (const { outline, color = BLACK.color } of layers) {
      const subpaths = flattened(parsePath(outline)).map((it) => contourOf(it, toText));
      const fill = { ...BLACK, color, opacity: span.style['fill-opacity'] };
      if (isColored) pictures.push({ kind: 'figure', place, subpaths, fill });
      else outlines.push(...subpaths);
    }
    pen += glyph.advance;
  }
  const painted = outlines.length > 0 ? figuresOf(span, outlines, () => box, builder) : [];
  const needsFakeBold = span.style['font-weight'] >= 600 && font.weight < 600;
  const glyphs = painted.map((it) => (needsFakeBold ? emboldened(it, size) : it));
  return [...glyphs, ...(span.style.visibility === 'visible' ? pictures : [])];
}

/** As in a browser, a font that has no bold is thickened. */
function emboldened(node: Node, size: number): Node {
  if (node.kind !== 'figure' || !node.fill || node.stroke) return node;
  const paint = { ...node.fill, opacity: 1 };
  const outline = { cap: 'butt', join: 'miter', miterLimit: 4, dash: [], dashOffset: 0 } as const;
  const stroke = { ...outline, paint, width: size / 32, isNonScaling: false };
  return group(node.place, [{ ...node, fill: paint, stroke }], { opacity: node.fill.opacity });
}

export function textOf(instance: Instance, book: FontBook, builder: Builder): Node {
  const characters = charactersIn(instance, builder.source);
  // A text of spaces alone needs no font.
  const runs = characters.some(({ text }) => text !== ' ') ? runsOf(characters, book) : [];
  fitLength(runs, instance);
  layOut(runs);
  let box: Box | undefined;
  const placed = runs.flatMap((run) => {
    const { first, font, width, x, y } = run;
    const { style } = first.span;
    if (style['font-size'] === 0) return [];
    if (style['vector-effect'] !== 'none' && style.stroke.color !== 'none')
      cannotDraw(first.span.element.place, 'text with a non-scaling stroke');
    const start = translation(x, y + baselineOf(run));
    const matrix = multiply(start, rotation(((first.rotate ?? 0) * Math.PI) / 180));
    const { ascent, descent } = font.heights;
    const [above, below] = [ascent, descent].map((it) => it * style['font-size']);
    box = unionOf(box, transformBox(matrix, { x: 0, y: -above, w: width, h: above + below }));
    return { run, matrix };
  });
  const nodes = placed.flatMap(({ run, matrix }) => {
    const { span } = run.first;
    const spans = spansAround(span).slice(0, -1);
    const opacity = spans.reduce((all, { style }) => all * style.opacity, 1);
    return group(span.element.place, nodesOf(run, matrix, box, builder), { opacity });
  });
  return group(instance.element.place, nodes, { box: box ?? 'none' });
}
