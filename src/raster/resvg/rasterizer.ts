import { SceneprintError } from '../../check/error';

/** All that the raster code needs of resvg. It is native on Node, and WebAssembly elsewhere. */
export interface Rasterizer {
  /**
   * Draws an SVG document of `pixels` pixels as premultiplied RGBA, which the caller may keep. It
   * has no text, so resvg needs no font.
   */
  readonly draw: (svg: string, pixels: number) => Uint8Array;
  /**
   * The same, where an abort cannot end this process. It gives up after
   * `ms`. WebAssembly has none, for there an abort is only an exception.
   */
  readonly drawApart?: (svg: string, ms: number) => Uint8Array;
}

export const resvgFailed = (cause: unknown): SceneprintError =>
  new SceneprintError('RASTERIZER_FAILED', `resvg failed: ${String(cause)}`, { cause });
