// resvg on Node, through its native binary.
import type { Fonts } from '../fonts/fonts';
import { createWorkspace, type Platform, type Workspace } from '../workspace';
import { checkHost, loadBinary, resvgOptions } from './native/binary';
import { checkFonts } from './native/font-files';
import { NativeRasterizer } from './native/rasterizer';
import { ShippedFont } from './native/shipped-font';

function nodePlatform(): Platform {
  checkHost();
  const font = new ShippedFont();
  const loadFonts = (option: unknown): Fonts => {
    const fonts = checkFonts(option);
    const inkStart = (svg: string): number => {
      const { Tree } = loadBinary();
      return new Tree(svg, resvgOptions([font.file(Tree), ...fonts.files])).getBBox()?.x ?? 0;
    };
    return { ...fonts, inkStart };
  };
  return { rasterizer: new NativeRasterizer(font), loadFonts };
}

let workspace: Workspace | undefined;

/** The workspace that `sceneprint/png` and `sceneprint/animate` share within one thread. */
export const nodeWorkspace = (): Workspace => (workspace ??= createWorkspace(nodePlatform()));
