// HarfBuzz as WebAssembly, for any host. See README.md in this folder.
export { harfBuzzModules } from '../text/engine/packed';
