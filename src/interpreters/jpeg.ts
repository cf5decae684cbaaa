import { checked } from '../check/expect';
import { asFile, type FileBytes } from '../codecs/file';
import { checkQuality } from '../codecs/jpeg/dct';
import { encodeJpeg } from '../codecs/jpeg/encoder';
import { picture } from '../raster/picture';
import { rasterSettings, type RasterOptions, type Workspace } from '../raster/workspace';
import type { Interpreter } from './interpreter';

/** The options of {@link jpeg}. */
export interface JpegOptions extends RasterOptions {
  /** From 1 to 100, as in libjpeg. 85 by default. From 90 up, colour has full resolution. */
  readonly quality?: number | undefined;
}

export function jpegInterpreter(
  workspace: Workspace,
  options: JpegOptions = {},
): Interpreter<FileBytes> {
  const settings = rasterSettings(workspace, options, ['quality']);
  const { quality = 85 } = options;
  checked('INVALID_OPTION', () => checkQuality(quality, 'quality'));
  return {
    render: (scene, viewport) => asFile(encodeJpeg(picture(scene, viewport, settings), quality)),
  };
}
