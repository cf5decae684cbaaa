// Reading the COLR and CPAL tables, as the OpenType specification lays them out.
import type { Matrix } from '../../geometry/matrix';
import type { PathCommand } from '../outline';

export interface ColorTables {
  readonly colr: DataView;
  readonly cpal: DataView;
  readonly pathOf: (id: number) => readonly PathCommand[];
  /** From the font's units to those of an outline. */
  readonly matrix: Matrix;
}

/** Red, green, blue and alpha, each from 0 to 255. */
export type Rgba = readonly number[];

/** Where the record of glyph `id` is, among `count` of six bytes each that are sorted by glyph. */
export function recordOf(
  colr: DataView,
  start: number,
  count: number,
  id: number,
): number | undefined {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const found = colr.getUint16(start + 6 * middle);
    if (found === id) return start + 6 * middle;
    if (found < id) low = middle + 1;
    else high = middle;
  }
  return undefined;
}

/** An entry of the first palette; undefined for the one that stands for the colour of the text. */
export function paletteColor(cpal: DataView, index: number, opacity = 1): Rgba | undefined {
  if (index === 0xffff) return undefined;
  const at = cpal.getUint32(8) + 4 * (cpal.getUint16(12) + index);
  const [blue, green, red, alpha] = [0, 1, 2, 3].map((i) => cpal.getUint8(at + i));
  return [red, green, blue, alpha * opacity];
}

/** What the 24-bit offset at `at + field` points to. It counts from `at`. */
export const child = (colr: DataView, at: number, field = 1): number =>
  at + (colr.getUint32(at + field - 1) & 0xffffff);

/** A number with two bits before the point and fourteen after it. */
export const fraction = (colr: DataView, at: number): number => colr.getInt16(at) / 16_384;
