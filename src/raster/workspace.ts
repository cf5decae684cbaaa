import { BoundedCache } from '../check/cache';
import type { Content } from '../image/content';
import { sizeOptions, type SizeOptions } from '../render/size-options';
import type { Font } from '../text/font';
import type { Fonts } from './fonts/loader';
import { MaskCache } from './masks/cache';
import { Painter } from './paint/painter';
import type { Rasterizer } from './resvg/rasterizer';
import { SpriteCache } from './sprites/sprite';

/** What differs between Node and the places where resvg is WebAssembly. */
export interface Platform {
  readonly rasterizer: Rasterizer;
  /** Checks and loads the `fonts` option. */
  readonly loadFonts: (option: unknown) => Fonts;
}

/**
 * The one owner of everything that is kept from picture to picture: the caches and the scratch
 * buffers. None of it changes a result. Each step borrows from it only until that step returns, so
 * any number of interpreters and unfinished animations can share one.
 */
export interface Workspace extends Platform {
  readonly masks: MaskCache;
  readonly gradients: BoundedCache<Content>;
  readonly painter: Painter;
}

export const createWorkspace = (platform: Platform): Workspace => ({
  ...platform,
  masks: new MaskCache(platform.rasterizer),
  gradients: new BoundedCache(8 << 20, (image) => image.data.length),
  painter: new Painter(new SpriteCache()),
});

/** The options of the interpreters that make pixels. */
export interface RasterOptions extends SizeOptions {
  /**
   * Fonts for the characters that the shipped font lacks, in order of preference. Each is the path,
   * the file URL or the bytes of a TTF, OTF, WOFF or WOFF2 file, or a Font from `loadFont`.
   */
  readonly fonts?:
    readonly (string | { readonly href: string } | Uint8Array | ArrayBuffer | Font)[] | undefined;
}

/** Checked options, and the workspace to draw in. */
export interface RasterSettings {
  readonly workspace: Workspace;
  readonly size: SizeOptions;
  readonly fonts: Fonts;
}

/** `others` names the caller's further options. */
export const rasterSettings = (
  workspace: Workspace,
  options: RasterOptions,
  others: readonly string[] = [],
): RasterSettings => ({
  workspace,
  size: sizeOptions(options, ['fonts', ...others]),
  fonts: workspace.loadFonts(options.fonts),
});
