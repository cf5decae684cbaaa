// HarfBuzz for a host that can compile WebAssembly. workerd gets `src/harfbuzz.workerd.ts`.
import { gunzipSync, strToU8 } from 'fflate/browser';
import packed from './packed.json';

export type HarfBuzzModules = Record<keyof typeof packed, WebAssembly.Module>;

const compile = (base64: string): WebAssembly.Module =>
  new WebAssembly.Module(gunzipSync(strToU8(atob(base64), true)));

let modules: HarfBuzzModules | undefined;

export const harfBuzzModules = (): HarfBuzzModules =>
  (modules ??= { harfBuzz: compile(packed.harfBuzz), callbacks: compile(packed.callbacks) });
