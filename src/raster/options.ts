import { sizeOptions, type SizeOptions } from '../scene/size-options';
import { checkFonts, type Fonts } from './fonts';

/** The options of the interpreters that make pixels on Node. */
export interface RasterOptions extends SizeOptions {
  /** Paths of TTF or OTF files, for the glyphs that the shipped font lacks. */
  readonly fonts?: readonly string[] | undefined;
}

/** Checked options. */
export interface RasterSettings {
  readonly size: SizeOptions;
  readonly fonts: Fonts;
}

export const rasterSettings = (options: RasterOptions): RasterSettings => ({
  size: sizeOptions(options),
  fonts: checkFonts(options.fonts),
});
