/**
 * Pictures and animations in a page, a Web Worker or an edge host, with resvg as WebAssembly.
 *
 * @packageDocumentation
 */

import type * as animations from './animate';
import type * as photographs from './jpeg';
import type * as stills from './png';
import type * as compact from './webp';
import { parseBoard } from './games/snake/checks';
import { view } from './games/snake/view';
import { gifAnimator, type GifAnimator, type GifOptions } from './interpreters/gif';
import type { AnimationFrame, Animator } from './interpreters/interpreter';
import { jpegInterpreter, type JpegOptions } from './interpreters/jpeg';
import { apngAnimator, webpAnimator } from './interpreters/lossless';
import { pngInterpreter, rgbaInterpreter } from './interpreters/raster';
import { webpInterpreter } from './interpreters/webp';
import type { AnimationOptions } from './raster/animation/writer';
import { svgImage, type LoadSvgOptions } from './svg-import/load-svg';
import { checkSource, wasmWorkspace } from './raster/resvg/wasm';
import type { RasterOptions, Workspace } from './raster/workspace';

export type {
  AnimationFrame,
  AnimationOptions,
  Animator,
  GifAnimator,
  GifOptions,
  JpegOptions,
  LoadSvgOptions,
  RasterOptions,
};

/** The functions of `sceneprint/png`, `/jpeg`, `/webp` and `/animate`. They give the same bytes as there. */
export interface Raster {
  /** An interpreter that makes the bytes of a PNG file. */
  readonly png: typeof stills.png;
  /** An interpreter that makes the pixels that `png` would encode. */
  readonly rgba: typeof stills.rgba;
  /** A Snake board as a PNG file. */
  readonly thumbnail: typeof stills.thumbnail;
  /** Draws an SVG file as an image. */
  readonly loadSvg: typeof stills.loadSvg;
  /** An interpreter that makes the bytes of a JPEG file. */
  readonly jpeg: typeof photographs.jpeg;
  /** An interpreter that makes the bytes of a lossless WebP file. */
  readonly webp: typeof compact.webp;
  /** An animator that makes the bytes of a GIF file. */
  readonly gif: typeof animations.gif;
  /** An animator that makes the bytes of an animated PNG file. */
  readonly apng: typeof animations.apng;
  /** An animator that makes the bytes of an animated WebP file. */
  readonly animatedWebp: typeof animations.animatedWebp;
}

const rasterIn = (workspace: Workspace): Raster => ({
  png: (options) => pngInterpreter(workspace, options),
  rgba: (options) => rgbaInterpreter(workspace, options),
  thumbnail: (board, options) => pngInterpreter(workspace, options).render(view(parseBoard(board))),
  loadSvg: (markup, options) => svgImage(workspace, markup, options),
  jpeg: (options) => jpegInterpreter(workspace, options),
  webp: (options) => webpInterpreter(workspace, options),
  gif: (options) => gifAnimator(workspace, options),
  apng: (options) => apngAnimator(workspace, options),
  animatedWebp: (options) => webpAnimator(workspace, options),
});

let loading: Promise<Raster> | undefined;

/**
 * Loads resvg, and gives the functions that need it. They are synchronous. A later call gives the
 * same functions at once, so it may be made for every request.
 *
 * @param wasm - The file `index_bg.wasm` of `@resvg/resvg-wasm`: a `WebAssembly.Module`, its bytes,
 * its URL, a `Response`, or a promise of one.
 *
 * @example
 * ```ts
 * const { png } = await loadRaster(new URL('index_bg.wasm', import.meta.url));
 * const file = new Blob([png({ width: 256 }).render(view(state))], { type: 'image/png' });
 * ```
 */
export async function loadRaster(wasm: object | string): Promise<Raster> {
  checkSource(wasm);
  return (loading ??= wasmWorkspace(wasm).then(rasterIn, (error: unknown) => {
    loading = undefined; // A download that failed may be tried again.
    throw error;
  }));
}
