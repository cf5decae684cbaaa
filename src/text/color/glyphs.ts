// Colour glyphs, from a font's COLR and CPAL tables.
import { unpack } from '../../color/packed';
import type { Contour } from '../../geometry/contours';
import type { Layer } from '../outline';

/** The palette entry that stands for the colour of the text. */
const TEXT_COLOR = 0xffff;

/** Where the record of glyph `id` is, among `count` of six bytes each that are sorted by glyph. */
function recordOf(table: DataView, start: number, count: number, id: number): number | undefined {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const found = table.getUint16(start + 6 * middle);
    if (found === id) return start + 6 * middle;
    if (found < id) low = middle + 1;
    else high = middle;
  }
  return undefined;
}

/** An entry of the first palette. The file has blue first. */
function paletteColor(cpal: DataView, index: number): number {
  const at = cpal.getUint32(8) + 4 * (cpal.getUint16(12) + index);
  return (cpal.getUint32(at) >>> 8) | (cpal.getUint8(at + 3) << 24);
}

/** The layers of a colour glyph, from the bottom up; undefined for a glyph that has no colours. */
export function colorLayers(
  colr: DataView,
  cpal: DataView,
  id: number,
  contoursOf: (id: number) => readonly Contour[],
): Layer[] | undefined {
  const record = recordOf(colr, colr.getUint32(4), colr.getUint16(2), id);
  if (record === undefined) return undefined;
  const first = colr.getUint32(8) + 4 * colr.getUint16(record + 2);
  return Array.from({ length: colr.getUint16(record + 4) }, (_, i) => {
    const index = colr.getUint16(first + 4 * i + 2);
    const color = index === TEXT_COLOR ? undefined : unpack(paletteColor(cpal, index));
    return { contours: contoursOf(colr.getUint16(first + 4 * i)), color };
  });
}
