// Loading resvg's native binary, and saying why when it cannot be.
import type { Resvg, ResvgRenderOptions } from '@resvg/resvg-js';
import { SceneprintError } from '../../../check/error';
import { findResvg, requireHere } from './modules';

const PACKAGE = '@resvg/resvg-js';
const USE_WASM = 'use loadRaster from "sceneprint/wasm"';

/** The binary's class for a parsed document. It takes its options as JSON. */
export type TreeClass = new (svg: string, options: string) => Resvg;

export interface Binary {
  /** Where the module is, for another thread to load it. */
  readonly path: string;
  readonly Tree: TreeClass;
}

/** These are all the options used. One unknown key would make resvg drop them all. */
export const resvgOptions = (fontFiles: string[]): string =>
  JSON.stringify({
    font: { loadSystemFonts: false, fontFiles },
    logLevel: 'off',
  } satisfies ResvgRenderOptions);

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
  return `run "npm install ${PACKAGE} --include=optional" on this machine to get its binary, or see docs/deploying.md if this is a bundle`;
}

function binaryAt(specifier: string, from: NodeJS.Require): Binary {
  const path = from.resolve(specifier);
  return { path, Tree: (from(path) as { Resvg: TreeClass }).Resvg };
}

/**
 * To choose between its two binaries for Linux, the package asks Node for a whole diagnostic report,
 * which is an eighth of a first thumbnail's time. So the usual one is tried first. Alpine can be set
 * up to half load that one, so there the package chooses.
 */
function usualLinuxBinary(from: NodeJS.Require): Binary | undefined {
  try {
    const { existsSync } = process.getBuiltinModule('node:fs');
    if (process.platform !== 'linux' || existsSync('/etc/alpine-release')) return undefined;
    return binaryAt(`${PACKAGE}-linux-${process.arch}-gnu`, from);
  } catch {
    return undefined;
  }
}

export function loadBinary(): Binary {
  try {
    const { createRequire } = process.getBuiltinModule('node:module');
    const from = createRequire(findResvg() ?? requireHere().resolve(PACKAGE));
    return usualLinuxBinary(from) ?? binaryAt('./js-binding.js', from);
  } catch (cause) {
    const message =
      `${PACKAGE} could not be loaded for ${process.platform}-${process.arch}: ` +
      `${adviceFor(cause)}. Where no native code can run, ${USE_WASM}`;
    throw new SceneprintError('RASTERIZER_FAILED', message, { cause });
  }
}
