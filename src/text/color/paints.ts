// Colour glyphs, from a font's COLR and CPAL tables.
import { unpack } from '../../color/packed';
import { multiply, type Matrix } from '../../geometry/matrix';
import { parsePath } from '../../geometry/path/parse';
import { flattened } from '../../geometry/path/subpath';
import { clamp } from '../../geometry/plane';
import type { Face } from '../engine';
import { outlineOf, type Layer } from '../outline';
import { meanColor } from './gradient';
import { child, fraction, paletteColor, recordOf, type ColorTables, type Rgba } from './tables';

const KINDS = { CBDT: 'bitmaps (CBDT)', sbix: 'bitmaps (sbix)', 'SVG ': 'SVG documents' };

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
export function undrawableColor({ tables }: Face): string | undefined {
  const kind = Object.entries(KINDS).find(([tag]) => tables.has(tag))?.[1];
  return kind && !tables.has('COLR') ? reasonFor(kind) : undefined;
}

// A glyph of COLR version 1 is a tree of paints. Here it is flattened into layers of one colour each.

export interface ColorLayer {
  readonly outline: string;
  /** Undefined for the colour of the text. */
  readonly color: Rgba | undefined;
}

// The formats of paints. Those from 2 to 31 come in pairs, of which the odd one can vary by weight.
const [LAYERS, SOLID, GLYPH, OTHER_GLYPH, COMPOSITE] = [1, 2, 10, 11, 32];
// The ways to composite two paints. The modes from FIRST_BLEND on only shade the backdrop.
const [SOURCE_OVER, SOURCE_IN, FIRST_BLEND] = [3, 5, 12];

/** No real glyph has more paints. A damaged one may have no end. */
const MAX_PAINTS = 20_000;

/** What the paints above one in the tree have settled. */
interface Context {
  readonly matrix: Matrix;
  readonly opacity: number;
  /** The outline to fill. */
  readonly outline?: string;
}

/** The transform of the paint at `at`. `format` is even, from 12 to 30; an odd one only adds to it. */
function transformAt(colr: DataView, at: number, format: number): Matrix {
  const whole = (field: number): number => colr.getInt16(at + field);
  const part = (field: number): number => fraction(colr, at + field);
  const angle = (field: number): number => part(field) * Math.PI;
  /** Every second format from 18 on has a centre after its other fields. */
  const about = (field: number, matrix: Matrix): Matrix => {
    if (format % 4 === 0) return matrix;
    const [x, y] = [whole(field), whole(field + 2)];
    return multiply([1, 0, 0, 1, x, y], multiply(matrix, [1, 0, 0, 1, -x, -y]));
  };
  if (format === 12) {
    const fixed = (i: number): number => colr.getInt32(child(colr, at, 4) + 4 * i) / 65_536;
    return [fixed(0), fixed(1), fixed(2), fixed(3), fixed(4), fixed(5)];
  }
  if (format === 14) return [1, 0, 0, 1, whole(4), whole(6)];
  if (format < 20) return about(8, [part(4), 0, 0, part(6), 0, 0]);
  if (format < 24) return about(6, [part(4), 0, 0, part(4), 0, 0]);
  const [cos, sin] = [Math.cos(angle(4)), Math.sin(angle(4))];
  if (format < 28) return about(6, [cos, sin, -sin, cos, 0, 0]);
  return about(8, [1, Math.tan(angle(6)), -Math.tan(angle(4)), 1, 0, 0]);
}

function rootPaint(colr: DataView, id: number): number | undefined {
  const list = colr.getUint16(0) > 0 && colr.getUint32(14);
  const record = list && recordOf(colr, list + 4, colr.getUint32(list), id);
  return list && record ? list + colr.getUint32(record + 2) : undefined;
}

/** The layers of a glyph, from the bottom up; undefined if it has no paints. */
function paintedLayers(tables: ColorTables, id: number): ColorLayer[] | undefined {
  const { colr, cpal } = tables;
  const root = rootPaint(colr, id);
  if (root === undefined) return undefined;
  const layers: ColorLayer[] = [];
  let paints = 0;

  const solid = (at: number): Rgba | undefined =>
    paletteColor(cpal, colr.getUint16(at + 1), fraction(colr, at + 3));

  function fill(at: number, { matrix, opacity, outline }: Context): void {
    if (outline === undefined) throw new UndrawableColor('a fill with no outline');
    if (outline === '') return;
    const isSolid = (colr.getUint8(at) & ~1) === SOLID;
    const color = isSolid
      ? solid(at)
      : meanColor(tables, at, matrix, flattened(parsePath(outline)));
    layers.push({ outline, color: color && [...color.slice(0, 3), color[3] * opacity] });
  }

  function outline(at: number, context: Context): void {
    if (context.outline !== undefined) throw new UndrawableColor('one outline clipped by another');
    const path = tables.pathOf(colr.getUint16(at + 4));
    paint(child(colr, at), { ...context, outline: outlineOf(path, context.matrix) });
  }

  function composite(at: number, context: Context): void {
    const [source, mode, backdrop] = [child(colr, at), colr.getUint8(at + 4), child(colr, at, 5)];
    if (mode === SOURCE_IN && (colr.getUint8(backdrop) & ~1) === SOLID) {
      const opacity = (context.opacity * (solid(backdrop)?.[3] ?? 255)) / 255;
      return paint(source, { ...context, opacity });
    }
    if (mode !== SOURCE_OVER && mode < FIRST_BLEND) throw new UndrawableColor('masks');
    paint(backdrop, context);
    if (mode === SOURCE_OVER) paint(source, context);
  }

  function paint(at: number, context: Context): void {
    const format = colr.getUint8(at);
    if (++paints > MAX_PAINTS || format === 0 || format > COMPOSITE)
      throw new Error('A paint is damaged.');
    if (format === LAYERS) {
      const list = colr.getUint32(18);
      const first = list + 4 + 4 * colr.getUint32(at + 2);
      for (let i = 0; i < colr.getUint8(at + 1); i++)
        paint(list + colr.getUint32(first + 4 * i), context);
    } else if (format < GLYPH) fill(at, context);
    else if (format === GLYPH) outline(at, context);
    else if (format === OTHER_GLYPH) paint(rootPaint(colr, colr.getUint16(at + 1)) ?? 0, context);
    else if (format === COMPOSITE) composite(at, context);
    else {
      const matrix = multiply(context.matrix, transformAt(colr, at, format & ~1));
      paint(child(colr, at), { ...context, matrix });
    }
  }

  paint(root, { matrix: tables.matrix, opacity: 1 });
  return layers;
}

/** In version 0, a colour glyph is a list of plain glyphs, each with an entry of the palette. */
function listedLayers(
  { colr, cpal, pathOf, matrix }: ColorTables,
  id: number,
): ColorLayer[] | undefined {
  const record = recordOf(colr, colr.getUint32(4), colr.getUint16(2), id);
  if (record === undefined) return undefined;
  const first = colr.getUint32(8) + 4 * colr.getUint16(record + 2);
  return Array.from({ length: colr.getUint16(record + 4) }, (_, i) => ({
    outline: outlineOf(pathOf(colr.getUint16(first + 4 * i)), matrix),
    color: paletteColor(cpal, colr.getUint16(first + 4 * i + 2)),
  }));
}

const hexOf = (color: Rgba): string =>
  unpack(color.reduce((packed, it, i) => packed | (Math.round(clamp(it, 0, 255)) << (8 * i)), 0));

/** The layers of a colour glyph, from the bottom up; undefined for a glyph that has no colours. */
export const colorLayers = (tables: ColorTables, id: number): Layer[] | undefined =>
  (paintedLayers(tables, id) ?? listedLayers(tables, id))?.map(({ outline, color }) => ({
    outline,
    color: color && hexOf(color),
  }));
