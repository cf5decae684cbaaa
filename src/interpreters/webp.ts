import { asFile, type FileBytes } from '../codecs/file';
import { chunk, webpFile } from '../codecs/webp/chunks';
import { compressWebp } from '../codecs/webp/encoder';
import { picture } from '../raster/picture';
import { rasterSettings, type RasterOptions, type Workspace } from '../raster/workspace';
import type { Interpreter } from './interpreter';

export function webpInterpreter(
  workspace: Workspace,
  options: RasterOptions = {},
): Interpreter<FileBytes> {
  const settings = rasterSettings(workspace, options);
  return {
    render: (scene, viewport) => {
      const data = compressWebp(picture(scene, viewport, settings));
      return asFile(webpFile([chunk('VP8L', [data])]));
    },
  };
}
