// A Polygon has one colour, so a gradient of COLR version 1 is drawn as its mean over the part that it fills.
import { boxAround } from '../../geometry/boxes';
import type { Contour } from '../../geometry/contours';
import { transformPoint, inverse, type Matrix } from '../../geometry/matrix';
import { clamp, type Point } from '../../geometry/plane';
import { child, fraction, paletteColor, type ColorTables, type Rgba } from './tables';

const [LINEAR, RADIAL] = [4, 6];
/** A part is sampled on a grid of this many points a side. */
const GRID = 8;
const BLACK = [0, 0, 0, 255];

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

function samplesIn(contours: readonly Contour[]): Point[] {
  const { x, y, w, h } = boxAround(contours.flat());
  const grid = Array.from({ length: GRID * GRID }, (_, i) => ({
    x: x + (w * ((i % GRID) + 0.5)) / GRID,
    y: y + (h * (Math.floor(i / GRID) + 0.5)) / GRID,
  }));
  const inside = grid.filter((point) => isInside(contours, point));
  return inside.length > 0 ? inside : contours.flat();
}

/** How far along its line of colours the gradient at `at` is, at a point. */
function positionOf(colr: DataView, at: number, format: number, { x, y }: Point): number {
  const field = (index: number): number => colr.getInt16(at + 4 + 2 * index);
  if (format === LINEAR) {
    // It runs from the first point to the second, and is level towards the third.
    const [nx, ny] = [field(5) - field(1), field(0) - field(4)];
    const along = (px: number, py: number): number => (px - field(0)) * nx + (py - field(1)) * ny;
    return along(x, y) / along(field(2), field(3));
  }
  if (format === RADIAL)
    return (Math.hypot(x - field(3), y - field(4)) - field(2)) / (field(5) - field(2));
  const [from, to] = [8, 10].map((offset) => fraction(colr, at + offset) + 1);
  return (((Math.atan2(y - field(1), x - field(0)) / Math.PI + 2) % 2) - from) / (to - from);
}

function stopsOf({ colr, cpal }: ColorTables, at: number): { offset: number; color: Rgba }[] {
  const line = child(colr, at);
  const size = colr.getUint8(at) % 2 ? 10 : 6;
  return Array.from({ length: colr.getUint16(line + 1) }, (_, i) => {
    const stop = line + 3 + size * i;
    const color = paletteColor(cpal, colr.getUint16(stop + 2), fraction(colr, stop + 4));
    return { offset: fraction(colr, stop), color: color ?? BLACK };
  }).sort((a, b) => a.offset - b.offset);
}

/** The mean colour within `contours` of the gradient at `at`, which `matrix` puts in their space. */
export function meanColor(
  tables: ColorTables,
  at: number,
  matrix: Matrix,
  contours: readonly Contour[],
): Rgba {
  const stops = stopsOf(tables, at);
  const format = tables.colr.getUint8(at) & ~1;
  const back = inverse(matrix);
  const colors = samplesIn(contours).map((point) => {
    const position = positionOf(tables.colr, at, format, transformPoint(back, point));
    const to = stops.find(({ offset }) => offset >= position) ?? stops[stops.length - 1];
    const from = stops[stops.indexOf(to) - 1] ?? to;
    const share = clamp((position - from.offset) / (to.offset - from.offset) || 0, 0, 1);
    return from.color.map((channel, i) => channel + (to.color[i] - channel) * share);
  });
  const total = (of: (color: Rgba) => number): number =>
    colors.reduce((sum, it) => sum + of(it), 0);
  const alpha = total((color) => color[3]);
  const mean = (i: number): number => total((color) => color[i] * color[3]) / alpha || 0;
  return [mean(0), mean(1), mean(2), alpha / colors.length];
}
