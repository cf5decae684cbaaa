import type { Packed } from '../../color/packed';
import { Palette } from '../palette';
import { Quantizer } from './quantizer';

/** A colour as a GIF can hold it: opaque from half alpha up, else transparent, which is 0. */
export const flattened = (color: Packed): Packed => (color < 0 ? color | 0xff000000 : 0);

/** The table of the frame at hand. */
const palette = new Palette();

/** Numbers `colors` as `shown` maps them, from 1 up. False if there are too many. */
function fitsTable(
  colors: Int32Array,
  shown: (color: Packed) => Packed,
  indices?: Uint8Array,
): boolean {
  palette.clear();
  palette.indexOf(0);
  for (let from = 0, to = 0; from < colors.length; from = to) {
    to = endOfRun(colors, from);
    const index = palette.indexOf(shown(colors[from]));
    if (index < 0) return false;
    indices?.fill(index, from, to);
  }
  return true;
}

function endOfRun(colors: Int32Array, from: number): number {
  let to = from + 1;
  while (to < colors.length && colors[to] === colors[from]) to++;
  return to;
}

/** Chooses the colour table of each frame of one GIF. */
export class GifColors {
  /** Set while what the GIF shows is inexact. */
  private quantizer: Quantizer | undefined;

  /** True once, when an inexact GIF reaches a picture that it can hold exactly: redraw it all. */
  recovers(pixels: Int32Array): boolean {
    if (!this.quantizer || !fitsTable(pixels, flattened)) return false;
    this.quantizer = undefined;
    return true;
  }

  /** The table for a frame that sets pixels to these opaque colours, and the index of each. */
  tableFor(colors: Int32Array): { table: Packed[]; indices: Uint8Array } {
    const indices = new Uint8Array(colors.length);
    if (!fitsTable(colors, (color) => this.quantizer?.recall(color) ?? color, indices)) {
      const quantizer = this.quantizer?.suits(colors) ? this.quantizer : new Quantizer(colors);
      fitsTable(colors, (color) => quantizer.reduce(color), indices);
      this.quantizer = quantizer;
    }
    return { table: [...palette.colors.subarray(0, palette.size)], indices };
  }
}
