import { sizeOptions, type SizeOptions } from '../scene/layout/size-options';
import type { Fonts } from './fonts/fonts';
import type { Workspace } from './workspace';

/** The options of the interpreters that make pixels. */
export interface RasterOptions extends SizeOptions {
  /** Paths of TTF or OTF files, for the glyphs that the shipped font lacks. */
  readonly fonts?: readonly string[] | undefined;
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
