// With several fonts, one missing glyph can make resvg change the font of a whole element. So a line
// is cut into runs that the shipped font has and runs that it lacks, each a Text of its own.
import { checkCost } from '../../check/limits';
import { pattern } from '../../check/pattern';
import { documentMarkup } from '../../markup/document';
import { shapeMarkup } from '../../markup/shape';
import { text } from '../../scene/build/shapes';
import type { Scene, Shape, Text } from '../../scene/shapes';
import { columnsOf, leftOf, lineWidth } from '../../scene/text-metrics';
import { inShippedFont } from './coverage';
import type { Fonts } from './fonts';

const RTL = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]`;
/** Right-to-left words with what lies between them and a number after them: they reorder as one. */
const RTL_STRETCH = String.raw`(${RTL}(?:\P{L}*${RTL})*(?:\P{L}*\d)?)`;
const PROBE_SIZE = 64;
/** What it costs to measure a run, in painted pixels: resvg loads the fonts twice. */
const PROBE_COST = 1_000_000;
const MOST_REMEMBERED = 4096;

function isShipped(run: string): boolean {
  const visible = run.replace(pattern('\\p{DI}', 'g'), '');
  return inShippedFont(visible) || inShippedFont(visible.normalize('NFD'));
}

/** Letters and symbols are kept apart too, as they are seldom in the same font. */
function runsOfStretch(stretch: string): string[] {
  const runs: string[] = [];
  let last = '';
  for (const column of columnsOf(stretch)) {
    const kind = isShipped(column)
      ? 'shipped'
      : pattern('[\\p{L}\\p{M}]').test(column[0])
        ? 'letter'
        : 'symbol';
    runs.push(kind === last ? runs.pop() + column : column);
    last = kind;
  }
  return runs;
}

/** In ems, by fonts and run. */
const advances = new Map<string, number>();

/** A run's ink moves by its advance between left and right alignment. */
function advanceOf(run: string, fonts: Fonts): number {
  if (isShipped(run)) return lineWidth(run, 1);
  const key = `${fonts.id} ${run}`;
  const known = advances.get(key);
  if (known !== undefined) return known;
  const [left, right] = (['left', 'right'] as const).map((align) => {
    const probe = shapeMarkup(text(0, 0, run, '#000000', PROBE_SIZE, align));
    return fonts.inkStart?.(documentMarkup({ x: 0, y: 0, w: 1, h: 1 }, probe)) ?? 0;
  });
  const advance = (left - right) / PROBE_SIZE || lineWidth(run, 1);
  if (advances.size >= MOST_REMEMBERED) advances.clear();
  advances.set(key, advance);
  return advance;
}

/** Whether a Text takes any glyph from the user's fonts. */
export const usesOwnFonts = (line: Text, fonts: Fonts): boolean =>
  fonts.files.length > 0 && !isShipped(line.text);

const runsOfLine = (line: string): string[] =>
  line.split(pattern(RTL_STRETCH)).flatMap((part, i) => (i % 2 ? [part] : runsOfStretch(part)));

/** Texts for the runs of a line, which together show the same. */
function sideBySide(line: Text, runs: readonly string[], fonts: Fonts): Text[] {
  const starts = [0];
  runs.forEach((run, i) => starts.push(starts[i] + advanceOf(run, fonts) * line.size));
  const left = leftOf(line, starts[runs.length]);
  return runs.map((run, i) => text(left + starts[i], line.y, run, line.color, line.size));
}

/** The shapes, with each Text that `usesOwnFonts` cut into runs. `cost` is what they cost already. */
export function inFontRuns(shapes: Scene, fonts: Fonts, cost: number): Scene {
  if (fonts.files.length === 0) return shapes;
  const runs = shapes.map((it) =>
    it.tag === 'Text' && usesOwnFonts(it, fonts) ? runsOfLine(it.text) : [],
  );
  const probed = new Set(runs.flat().filter((run) => !isShipped(run)));
  checkCost(cost + probed.size * PROBE_COST);
  return shapes.flatMap<Shape>((it, i) =>
    it.tag === 'Text' && runs[i].length > 0 ? sideBySide(it, runs[i], fonts) : it,
  );
}
