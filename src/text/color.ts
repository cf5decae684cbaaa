// A colour glyph as layers of one colour each, from the calls with which HarfBuzz paints its COLR table.
import { unpack } from '../color/packed';
import { boxAround } from '../geometry/boxes';
import type { Contour } from '../geometry/contours';
import { inverse, multiply, transformPoint, type Matrix } from '../geometry/matrix';
import { parsePath } from '../geometry/path/parse';
import { flattened } from '../geometry/path/subpath';
import { clamp, type Point } from '../geometry/plane';
import type { Call } from './engine';
import type { Layer } from './outline';

/** Red, green, blue and alpha, each from 0 to 255. */
type Rgba = readonly number[];

interface Fill {
  /** The outlines that it is clipped to. Only a fill with exactly one can be drawn. */
  readonly clips: readonly string[];
  /** Undefined for the colour of the text. */
  readonly color?: Rgba | undefined;
  readonly isMasked?: boolean;
}

const KINDS = { CBDT: 'bitmaps (CBDT)', sbix: 'bitmaps (sbix)', 'SVG ': 'SVG documents' };
// The ways to composite two paints. The modes from FIRST_BLEND on only shade the backdrop.
const [SOURCE_OVER, SOURCE_IN, FIRST_BLEND] = [3, 5, 12];
/** A gradient is sampled on a grid of this many points a side. */
const GRID = 8;

const reasonFor = (kind: string): string =>
  `has colour glyphs made of ${kind}, which cannot be drawn: use a COLR font, or none, ` +
  'for colour emoji come with the library';

/** Thrown for a glyph that is sound but cannot be drawn. The message follows the font's name. */
export class UndrawableColor extends Error {
  constructor(kind: string) {
    super(reasonFor(kind));
  }
}

/** Why a face's glyphs have no outlines, if it keeps them in another form and not as COLR too. */
export function undrawableColor(tables: { has(tag: string): boolean }): string | undefined {
  const kind = Object.entries(KINDS).find(([tag]) => tables.has(tag))?.[1];
  return kind && !tables.has('COLR') ? reasonFor(kind) : undefined;
}

/** HarfBuzz packs a colour as blue, green, red and alpha, from the highest byte down. */
const rgbaOf = (color: number): Rgba => [8, 16, 24, 0].map((shift) => (color >>> shift) & 255);

const hexOf = (color: Rgba): string =>
  unpack(color.reduce((packed, it, i) => packed | (Math.round(clamp(it, 0, 255)) << (8 * i)), 0));

function isInside(contours: readonly Contour[], { x, y }: Point): boolean {
  let winding = 0;
  for (const contour of contours) {
    contour.forEach((to, i) => {
      const from = contour.at(i - 1) as Point;
      const crosses = from.y > y !== to.y > y;
      if (crosses && from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y) > x)
        winding += Math.sign(to.y - from.y);
    });
  }
  return winding !== 0;
}

function samplesIn(outline: string): Point[] {
  const contours = flattened(parsePath(outline));
  const { x, y, w, h } = boxAround(contours.flat());
  const grid = Array.from({ length: GRID * GRID }, (_, i) => ({
    x: x + (w * ((i % GRID) + 0.5)) / GRID,
    y: y + (h * (Math.floor(i / GRID) + 0.5)) / GRID,
  }));
  const inside = grid.filter((point) => isInside(contours, point));
  return inside.length > 0 ? inside : contours.flat();
}

/** How far along its line of colours a gradient is, at a point. */
function positionIn({ name, values }: Call, { x, y }: Point): number {
  if (name === 'linear_gradient') {
    // It runs from the first point to the second, and is constant towards the third.
    const [x0, y0, x1, y1, x2, y2] = values;
    const along = (px: number, py: number): number => (px - x0) * (y2 - y0) + (py - y0) * (x0 - x2);
    return along(x, y) / along(x1, y1);
  }
  if (name === 'radial_gradient') {
    const [, , r0, x1, y1, r1] = values;
    return (Math.hypot(x - x1, y - y1) - r0) / (r1 - r0);
  }
  const [x0, y0, from, to] = values;
  return (Math.PI + Math.atan2(y0 - y, x0 - x) - from) / (to - from);
}

/** A glyph has one colour, so a gradient is drawn as its mean over the outline that it fills. */
function meanColor(gradient: Call, matrix: Matrix, outline: string): Rgba {
  const stops = [...(gradient.stops ?? [])].sort((a, b) => a.offset - b.offset);
  const toGradient = inverse(matrix);
  const colors = samplesIn(outline).map((point) => {
    const position = positionIn(gradient, transformPoint(toGradient, point));
    const to = stops.find(({ offset }) => offset >= position) ?? stops[stops.length - 1];
    const from = stops[stops.indexOf(to) - 1] ?? to;
    const fraction = clamp((position - from.offset) / (to.offset - from.offset) || 0, 0, 1);
    const end = rgbaOf(to.color);
    return rgbaOf(from.color).map((channel, i) => channel + (end[i] - channel) * fraction);
  });
  const total = (of: (color: Rgba) => number): number =>
    colors.reduce((sum, it) => sum + of(it), 0);
  const alpha = total((color) => color[3]);
  const mean = (i: number): number => total((color) => color[i] * color[3]) / alpha || 0;
  return [mean(0), mean(1), mean(2), alpha / colors.length];
}

function composite(backdrop: Fill[], source: Fill[], mode: number): Fill[] {
  if (mode === SOURCE_OVER) return [...backdrop, ...source];
  if (mode >= FIRST_BLEND) return backdrop;
  const isOpacity = mode === SOURCE_IN && backdrop.length === 1 && backdrop[0].clips.length === 0;
  if (!isOpacity) return [{ clips: [], isMasked: true }];
  const opacity = (backdrop[0].color?.[3] ?? 255) / 255;
  return source.map((fill) => ({ ...fill, color: fill.color?.with(3, fill.color[3] * opacity) }));
}

function colorOf(paint: Call, matrix: Matrix, [outline]: readonly string[]): Rgba | undefined {
  if (paint.stops) return outline ? meanColor(paint, matrix, outline) : undefined;
  const [isTextColor, color] = paint.values;
  return isTextColor ? undefined : rgbaOf(color);
}

function layerOf({ clips, color, isMasked }: Fill): Layer {
  if (isMasked) throw new UndrawableColor('masks');
  if (clips.length === 0) throw new UndrawableColor('a fill with no outline');
  if (clips.length > 1) throw new UndrawableColor('one outline clipped by another');
  return { outline: clips[0], color: color && hexOf(color) };
}

/** The layers from the bottom up. `root` leads from the units of the calls to those of an outline. */
export function colorLayers(
  calls: readonly Call[],
  root: Matrix,
  outlineOf: (id: number, matrix: Matrix) => string,
): Layer[] {
  const states: { matrix: Matrix; clips: readonly string[] }[] = [{ matrix: root, clips: [] }];
  const backdrops: Fill[][] = [];
  let fills: Fill[] = [];
  for (const call of calls) {
    const { matrix, clips } = states[states.length - 1];
    switch (call.name) {
      case 'push_transform':
        states.push({ matrix: multiply(matrix, call.values as Matrix), clips });
        break;
      case 'push_clip_glyph':
        states.push({ matrix, clips: [...clips, outlineOf(call.values[0], matrix)] });
        break;
      case 'push_clip_rectangle': // It only bounds the glyph.
        states.push({ matrix, clips });
        break;
      case 'pop_transform':
      case 'pop_clip':
        states.pop();
        break;
      case 'push_group':
        backdrops.push(fills);
        fills = [];
        break;
      case 'pop_group':
        fills = composite(backdrops.pop() ?? [], fills, call.values[0]);
        break;
      default:
        fills.push({ clips, color: colorOf(call, matrix, clips) });
    }
  }
  // HarfBuzz silently ignores paints that are damaged or have no end.
  if (fills.length === 0) throw new Error('A colour glyph paints nothing.');
  return fills.map(layerOf);
}
