// Colour glyphs, from a font's COLR and CPAL tables.
import { unpack } from '../../color/packed';
import { clamp } from '../../geometry/clamp';
import type { Layer } from '../outline';
import { paintedLayers, type ColorLayer } from './paints';
import { paletteColor, recordOf, type ColorTables, type Rgba } from './tables';

/** In version 0, a colour glyph is a list of plain glyphs, each with an entry of the palette. */
function listedLayers(
  { colr, cpal, contoursOf }: ColorTables,
  id: number,
): ColorLayer[] | undefined {
  const record = recordOf(colr, colr.getUint32(4), colr.getUint16(2), id);
  if (record === undefined) return undefined;
  const first = colr.getUint32(8) + 4 * colr.getUint16(record + 2);
  return Array.from({ length: colr.getUint16(record + 4) }, (_, i) => ({
    contours: contoursOf(colr.getUint16(first + 4 * i), 1),
    color: paletteColor(cpal, colr.getUint16(first + 4 * i + 2)),
  }));
}

const hexOf = (color: Rgba): string =>
  unpack(color.reduce((packed, it, i) => packed | (Math.round(clamp(it, 0, 255)) << (8 * i)), 0));

/** The layers of a colour glyph, from the bottom up; undefined for a glyph that has no colours. */
export const colorLayers = (tables: ColorTables, id: number): Layer[] | undefined =>
  (paintedLayers(tables, id) ?? listedLayers(tables, id))?.map(({ contours, color }) => ({
    contours,
    color: color && hexOf(color),
  }));
