import type { Bytes } from '../codecs/bytes';
import { rasterSettings, type RasterOptions } from '../raster/options';
import { picture } from '../raster/picture';
import type { Workspace } from '../raster/workspace';
import type { Interpreter } from './interpreter';

export function pngInterpreter(
  workspace: Workspace,
  options: RasterOptions = {},
): Interpreter<Bytes> {
  const settings = rasterSettings(workspace, options);
  return { render: (scene, viewport) => workspace.png.encode(picture(scene, viewport, settings)) };
}
