import type { Fonts } from '../fonts/fonts';

/** All that the raster code needs of resvg. It is native on Node, and WebAssembly elsewhere. */
export interface Rasterizer {
  /**
   * Draws an SVG document of `pixels` pixels as premultiplied RGBA, which the caller may keep. Its
   * text is in the shipped font.
   */
  readonly draw: (svg: string, pixels: number, fonts?: Fonts) => Uint8Array;
}
