// resvg's native binary, and what to say when it is missing.
//
// In this folder, Node's own modules come from getBuiltinModule. An `import` of one would stop a
// page's bundler before the program could be told of `sceneprint/wasm`.
import type * as Package from '@resvg/resvg-js';
import { SceneprintError } from '../../../check/error';
import * as lazy from '../../../lazy/native';

const PACKAGE = '@resvg/resvg-js';
const USE_WASM = 'use loadRaster from "sceneprint/wasm"';

/** These are all the options used. One unknown key would make resvg drop them all. */
export const RESVG_OPTIONS: Package.ResvgRenderOptions = {
  font: { loadSystemFonts: false },
  logLevel: 'off',
};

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

const requireFrom = (file: string): NodeJS.Require =>
  process.getBuiltinModule('node:module').createRequire(file);

/** Where resvg is installed. Each bundler leaves only one of the two names of this file true. */
export function resvgPath(): string {
  try {
    return requireFrom(lazy.filename ?? import.meta.url).resolve(PACKAGE);
  } catch {
    return requireFrom(import.meta.url).resolve(PACKAGE);
  }
}

function adviceFor(error: unknown): string {
  const { code, name } = error as NodeJS.ErrnoException;
  if (code === 'ERR_DLOPEN_DISABLED')
    return 'native addons are turned off; start Node with --allow-addons, and without --no-addons';
  if (code === 'ERR_ACCESS_DENIED') return 'Node may not read it; add it to --allow-fs-read';
  if (name === 'NotCapable') return `Deno forbids it (${(error as Error).message})`;
  if (code === 'ERR_DLOPEN_FAILED') return (error as Error).message;
  return `run "npm install ${PACKAGE} --include=optional" on this machine to get its binary, or see docs/deploying.md if this is a bundle`;
}

let resvg: typeof Package | undefined;

/** resvg's class for a parsed document. */
export function loadResvg(): typeof Package.Resvg {
  try {
    resvg ??= lazy.resvg() ?? (requireFrom(resvgPath())(PACKAGE) as typeof Package);
    return resvg.Resvg;
  } catch (cause) {
    const message =
      `${PACKAGE} could not be loaded for ${process.platform}-${process.arch}: ` +
      `${adviceFor(cause)}. Where no native code can run, ${USE_WASM}`;
    throw new SceneprintError('RASTERIZER_FAILED', message, { cause });
  }
}
