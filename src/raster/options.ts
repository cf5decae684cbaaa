import { sizeOptions, type SizeOptions } from '../scene/layout/size-options';
import type { Font } from '../text/font';
import type { Fonts } from './fonts/loader';
import type { Workspace } from './workspace';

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

export const rasterSettings = (workspace: Workspace, options: RasterOptions): RasterSettings => ({
  workspace,
  size: sizeOptions(options),
  fonts: workspace.loadFonts(options.fonts),
});
