// resvg on Node, through its native binary.
import { fontLoader } from '../fonts/loader';
import { createWorkspace, type Platform, type Workspace } from '../workspace';
import { checkHost } from './native/binary';
import { fontFile } from './native/font-files';
import { loadEngine } from './native/on-demand';
import { NativeRasterizer } from './native/rasterizer';
import { ShippedFont } from './native/shipped-font';

function nodePlatform(): Platform {
  checkHost();
  const font = new ShippedFont();
  const loadFonts = fontLoader({ engine: loadEngine, shippedFont: () => font.bytes(), fontFile });
  return { rasterizer: new NativeRasterizer(font), loadFonts };
}

let workspace: Workspace | undefined;

/** The workspace that `sceneprint/png` and `sceneprint/animate` share within one thread. */
export const nodeWorkspace = (): Workspace => (workspace ??= createWorkspace(nodePlatform()));
