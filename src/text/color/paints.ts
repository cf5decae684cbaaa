// A glyph of COLR version 1 is a tree of paints. Here it is flattened into layers of one colour each.
import type { Contour } from '../../geometry/contours';
import { meanColor } from './gradient';
import { applied, IDENTITY, product, transformAt, type Matrix } from './matrix';
import { child, fraction, paletteColor, recordOf, type ColorTables, type Rgba } from './tables';
import { UndrawableColor } from './undrawable';

export interface ColorLayer {
  readonly contours: readonly Contour[];
  /** Undefined for the colour of the text. */
  readonly color: Rgba | undefined;
}

// The formats of paints. Those from 2 to 31 come in pairs, of which the odd one can vary by weight.
const [LAYERS, SOLID, GLYPH, OTHER_GLYPH, COMPOSITE] = [1, 2, 10, 11, 32];
// The ways to composite two paints. The modes from FIRST_BLEND on only shade the backdrop.
const [SOURCE_OVER, SOURCE_IN, FIRST_BLEND] = [3, 5, 12];

/** No real glyph has more paints. A damaged one may have no end. */
const MOST_PAINTS = 20_000;

/** What the paints above one in the tree have settled. */
interface Context {
  readonly matrix: Matrix;
  readonly opacity: number;
  /** The outline to fill. */
  readonly contours?: readonly Contour[];
}

function rootPaint(colr: DataView, id: number): number | undefined {
  const list = colr.getUint16(0) > 0 && colr.getUint32(14);
  const record = list && recordOf(colr, list + 4, colr.getUint32(list), id);
  return list && record ? list + colr.getUint32(record + 2) : undefined;
}

/** The layers of a glyph, from the bottom up; undefined if it has no paints. */
export function paintedLayers(tables: ColorTables, id: number): ColorLayer[] | undefined {
  const { colr, cpal } = tables;
  const root = rootPaint(colr, id);
  if (root === undefined) return undefined;
  const layers: ColorLayer[] = [];
  let paints = 0;

  const solid = (at: number): Rgba | undefined =>
    paletteColor(cpal, colr.getUint16(at + 1), fraction(colr, at + 3));

  function fill(at: number, { matrix, opacity, contours }: Context): void {
    if (!contours) throw new UndrawableColor('a fill with no outline');
    if (contours.length === 0) return;
    const isSolid = (colr.getUint8(at) & ~1) === SOLID;
    const color = isSolid ? solid(at) : meanColor(tables, at, matrix, contours);
    layers.push({ contours, color: color && [...color.slice(0, 3), color[3] * opacity] });
  }

  function outline(at: number, context: Context): void {
    if (context.contours) throw new UndrawableColor('one outline clipped by another');
    const { matrix } = context;
    const scale = Math.max(...matrix.slice(0, 4).map(Math.abs), 0.01);
    const contours = tables
      .contoursOf(colr.getUint16(at + 4), scale)
      .map((contour) => contour.map((point) => applied(matrix, point)));
    paint(child(colr, at), { ...context, contours });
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
    if (++paints > MOST_PAINTS || format === 0 || format > COMPOSITE)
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
      const matrix = product(context.matrix, transformAt(colr, at, format & ~1));
      paint(child(colr, at), { ...context, matrix });
    }
  }

  paint(root, { matrix: IDENTITY, opacity: 1 });
  return layers;
}
