// Which file of dist each module goes into. Entries share chunks, so that each format has one error
// class and one cache. Every file costs a start about half a millisecond, and so do every 20 KB, so
// the first thumbnail gets a few chunks that hold only what it imports.
import { resolve } from 'node:path';

export const isLibrary = (id) => id.includes('node_modules') || id.startsWith('\0');

/**
 * A module goes into the first chunk whose files all import it, directly or not. Rollup places the
 * rest.
 */
const CHUNKS = {
  // A user's bundler cannot drop a library's top-level code, but can drop a whole file.
  colors: { files: ['src/color/css.ts'], only: isLibrary },
  core: { files: ['src/index.ts', 'src/png.ts'], only: (id) => !isLibrary(id) },
  root: { files: ['src/index.ts'] },
  raster: { files: ['src/png.ts', 'src/wasm.ts'] },
};

const reached = new Map();

function reachedFrom(file, getModuleInfo) {
  if (reached.has(file)) return reached.get(file);
  const ids = new Set([resolve(file)]);
  for (const id of ids) getModuleInfo(id)?.importedIds.forEach((it) => ids.add(it));
  reached.set(file, ids);
  return ids;
}

export const chunkOf = (id, { getModuleInfo }) =>
  Object.keys(CHUNKS).find((name) => {
    const { files, only = () => true } = CHUNKS[name];
    return only(id) && files.every((file) => reachedFrom(file, getModuleInfo).has(id));
  });
