// What WOFF2 transforms: the glyphs, which fontkit decodes into too much memory, and the widths.

interface GlyphPoint {
  readonly onCurve: boolean;
  readonly endContour: boolean;
  readonly x: number;
  readonly y: number;
}

export interface Woff2Glyph {
  readonly points?: readonly GlyphPoint[];
}

type PointClass = new (onCurve: boolean, endContour: boolean, x: number, y: number) => GlyphPoint;

/** A glyph without its points, and where they are. */
interface PackedGlyph {
  readonly glyph: object;
  readonly start: number;
  readonly length: number;
}

/** The same glyphs, with their points kept as numbers and made into objects each time they are read. */
export function packed(glyphs: readonly Woff2Glyph[]): Woff2Glyph[] {
  const Point = glyphs.find((it) => it.points?.length)?.points?.[0].constructor as PointClass;
  const all = new Int16Array(glyphs.reduce((sum, it) => sum + 3 * (it.points?.length ?? 0), 0));
  let end = 0;
  const places = glyphs.map(({ points = [], ...glyph }) => {
    const start = end;
    for (const { onCurve, endContour, x, y } of points) {
      all[end++] = +onCurve + 2 * +endContour;
      all[end++] = x;
      all[end++] = y;
    }
    return { glyph, start, length: points.length };
  });
  return unpacking(places, all, Point);
}

function unpacking(
  places: readonly PackedGlyph[],
  all: Int16Array,
  Point: PointClass,
): Woff2Glyph[] {
  const pointAt = (at: number): GlyphPoint =>
    new Point(all[at] % 2 === 1, all[at] > 1, all[at + 1], all[at + 2]);
  return new Proxy([], {
    get(_, id) {
      const { glyph, start, length } = places[Number(id)];
      return { ...glyph, points: Array.from({ length }, (_, i) => pointAt(start + 3 * i)) };
    },
  });
}

/**
 * The hmtx table that a transformed one stands for. That has a byte of flags, and then the widths
 * alone. The bearings are left at zero, for a glyph is drawn where its outline says.
 */
export function plainHmtx(transformed: Uint8Array, widths: number, glyphs: number): Uint8Array {
  const table = new Uint8Array(2 * (widths + glyphs));
  for (let id = 0; id < widths; id++)
    table.set(transformed.subarray(1 + 2 * id, 3 + 2 * id), 4 * id);
  return table;
}
