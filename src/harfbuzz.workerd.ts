// HarfBuzz for workerd, which runs only WebAssembly that is imported as a module.
import harfBuzz from 'harfbuzzjs/dist/harfbuzz.wasm';
import callbacks from './text/engine/callbacks.wasm';
import type { HarfBuzzModules } from './text/engine/packed';

export const harfBuzzModules = (): HarfBuzzModules => ({ harfBuzz, callbacks });
