// resvg as WebAssembly, for pages, Web Workers and edge hosts.
import { initWasm, Resvg, type InitInput } from '@resvg/resvg-wasm';
import { SceneprintError } from '../../check/error';
import { checked, isObject, mismatch } from '../../check/expect';
import { engine } from '../../text/engine';
import { fontLoader } from '../fonts/loader';
import { createWorkspace, type Workspace } from '../workspace';
import { resvgFailed, type Rasterizer } from './rasterizer';

/** The package can be initialised only once, and other code may have done it. Only a call tells. */
function isInitialised(): boolean {
  try {
    new Resvg('<svg xmlns="http://www.w3.org/2000/svg"/>').free();
    return true;
  } catch {
    return false;
  }
}

/** Node's `fetch` takes no `file:` URL. */
function read(url: string | URL): Promise<Response | Uint8Array> {
  const files = globalThis.process?.getBuiltinModule?.('fs/promises');
  return files && String(url).startsWith('file:') ? files.readFile(new URL(url)) : fetch(url);
}

/** Refuses what cannot be the file, such as an object of options or a module's namespace. */
export function checkSource(source: unknown): void {
  if (typeof source === 'string') return;
  if (isObject(source) && source.constructor && source.constructor.name !== 'Object') return;
  const expected = 'a WebAssembly.Module, bytes, a URL or a Response';
  checked('INVALID_OPTION', () => mismatch(source, 'wasm', expected));
}

async function initialise(source: unknown): Promise<void> {
  try {
    const wasm = await (typeof source === 'string' || source instanceof URL
      ? read(source)
      : source);
    if (wasm instanceof Response && !wasm.ok) throw new Error(`HTTP ${wasm.status} ${wasm.url}`);
    await initWasm(wasm as InitInput);
  } catch (cause) {
    if (isInitialised()) return; // Other code got there while the file was on its way.
    const message = `wasm: could not be loaded as index_bg.wasm of @resvg/resvg-wasm (${String(cause)})`;
    throw new SceneprintError('RASTERIZER_FAILED', message, { cause });
  }
}

/**
 * WebAssembly has no garbage collector, so what resvg makes is freed as soon as it has been read.
 * After a panic it cannot be: the attempt would throw, and hide the first error.
 */
function freeing<Held extends { free(): void }, T>(held: Held, read: (held: Held) => T): T {
  const result = read(held);
  held.free();
  return result;
}

const WASM_RASTERIZER: Rasterizer = {
  draw(svg) {
    try {
      return freeing(new Resvg(svg), (tree) => freeing(tree.render(), (image) => image.pixels));
    } catch (cause) {
      throw resvgFailed(cause);
    }
  },
};

/** A workspace that draws with resvg's WebAssembly, which `source` holds or points to. */
export async function wasmWorkspace(source: unknown): Promise<Workspace> {
  if (!isInitialised()) await initialise(source);
  return createWorkspace({
    rasterizer: WASM_RASTERIZER,
    loadFonts: fontLoader({ engine: () => engine }),
  });
}
