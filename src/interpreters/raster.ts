import type { ClampedBytes } from '../codecs/bytes';
import { asFile, type FileBytes } from '../codecs/file';
import { encodePng } from '../codecs/png/encoder';
import { expand } from '../codecs/grid';
import type { Image } from '../image/image';
import { picture } from '../raster/picture';
import { rasterSettings, type RasterOptions, type Workspace } from '../raster/workspace';
import type { Interpreter } from './interpreter';

export function rgbaInterpreter(
  workspace: Workspace,
  options: RasterOptions = {},
): Interpreter<Image & { readonly data: ClampedBytes }> {
  const settings = rasterSettings(workspace, options);
  return {
    render: (scene, viewport) => {
      const grid = picture(scene, viewport, settings);
      const { width, height } = grid;
      const pixels = new Int32Array(width * height);
      expand(grid, pixels, width, 0, 0);
      return { width, height, data: new Uint8ClampedArray(pixels.buffer) };
    },
  };
}

export function pngInterpreter(
  workspace: Workspace,
  options: RasterOptions = {},
): Interpreter<FileBytes> {
  const settings = rasterSettings(workspace, options);
  return {
    render: (scene, viewport) => asFile(encodePng(picture(scene, viewport, settings))),
  };
}
