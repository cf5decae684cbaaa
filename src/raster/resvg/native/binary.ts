// Loading resvg's native binary, and saying why when it cannot be.
import type { Resvg, ResvgRenderOptions } from '@resvg/resvg-js';
import { SceneprintError } from '../../../check/error';
import { findResvg, requireHere } from './modules';

const PACKAGE = '@resvg/resvg-js';
const USE_WASM = 'use loadRaster from "sceneprint/wasm"';

export interface Binary {
  /** Where the package is, for another thread to load it. */
  readonly path: string;
  /** resvg's class for a parsed document. */
  readonly Tree: typeof Resvg;
}

/** These are all the options used. One unknown key would make resvg drop them all. */
export const resvgOptions = (fontFiles: string[]): ResvgRenderOptions => ({
  font: { loadSystemFonts: false, fontFiles },
  logLevel: 'off',
});

/** Refuses a browser, an edge host and a Node that is too old. */
export function checkHost(): void {
  const host = globalThis.process as Partial<NodeJS.Process> | undefined;
  if (host?.getBuiltinModule) return;
  const found = host?.versions?.node ? ` (this is ${host.versions.node})` : '';
  const message =
    `"sceneprint/png" and "sceneprint/animate" need Node 20.16+ or 22.3+${found}, Bun or Deno; ` +
    `in a browser or on an edge host, ${USE_WASM}`;
  throw new SceneprintError('RASTERIZER_FAILED', message);
}

function adviceFor(error: unknown): string {
  const { code, name } = error as NodeJS.ErrnoException;
  if (code === 'ERR_DLOPEN_DISABLED')
    return 'native addons are turned off; start Node with --allow-addons, and without --no-addons';
  if (code === 'ERR_ACCESS_DENIED') return 'Node may not read it; add it to --allow-fs-read';
  if (name === 'NotCapable') return `Deno forbids it (${(error as Error).message})`;
  if (code === 'ERR_DLOPEN_FAILED') return (error as Error).message;
  return `run "npm install ${PACKAGE} --include=optional" on this machine to get its binary`;
}

export function loadBinary(): Binary {
  try {
    const path = findResvg() ?? PACKAGE;
    return { path, Tree: (requireHere()(path) as { Resvg: typeof Resvg }).Resvg };
  } catch (cause) {
    const message =
      `${PACKAGE} could not be loaded for ${process.platform}-${process.arch}: ` +
      `${adviceFor(cause)}. Where no native code can run, ${USE_WASM}`;
    throw new SceneprintError('RASTERIZER_FAILED', message, { cause });
  }
}
