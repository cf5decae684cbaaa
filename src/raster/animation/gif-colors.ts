import type { Packed } from '../../scene/color';
import { Palette } from '../palette';
import { Reducer } from './reducer';

/** A colour as a GIF can hold it: opaque from half alpha up, else transparent, which is 0. */
export const flattened = (color: Packed): Packed => (color < 0 ? color | 0xff000000 : 0);

/** Chooses the colour table of each frame of one GIF. */
export class GifColors {
  /** Set while what the GIF shows is inexact. */
  private reducer: Reducer | undefined;
  private readonly palette = new Palette();

  /** Numbers `colors` as `shown` maps them, from 1 up. False if there are too many. */
  private number(
    colors: Int32Array,
    shown: (color: Packed) => Packed,
    indices?: Uint8Array,
  ): boolean {
    const { palette } = this;
    palette.clear();
    palette.indexOf(0);
    for (let i = 0, index = 0; i < colors.length; i++) {
      if (i === 0 || colors[i] !== colors[i - 1]) index = palette.indexOf(shown(colors[i]));
      if (index < 0) return false;
      if (indices) indices[i] = index;
    }
    return true;
  }

  /** True once, when an inexact GIF reaches a picture that it can hold exactly: redraw it all. */
  recovers(pixels: Int32Array): boolean {
    if (!this.reducer || !this.number(pixels, flattened)) return false;
    this.reducer = undefined;
    return true;
  }

  /** The table for a frame that sets pixels to these opaque colours, and the index of each. */
  tableFor(colors: Int32Array): { table: Packed[]; indices: Uint8Array } {
    const indices = new Uint8Array(colors.length);
    if (!this.number(colors, (color) => this.reducer?.recall(color) ?? color, indices)) {
      const reducer = this.reducer?.suits(colors) ? this.reducer : new Reducer(colors);
      this.number(colors, (color) => reducer.reduce(color), indices);
      this.reducer = reducer;
    }
    return { table: [...this.palette.colors.subarray(0, this.palette.size)], indices };
  }
}
