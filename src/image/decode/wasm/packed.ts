// The decoders for a host that can compile WebAssembly. workerd gets `src/decoders.workerd.ts`.
import { gunzipSync } from 'fflate/browser';
import packed from './packed.json';

export type WasmFormat = 'JPEG' | 'WebP';

const compiled: Partial<Record<WasmFormat, WebAssembly.Module>> = {};

/** The decoder of a format, which is unpacked and compiled when it is first asked for. */
export const decoderOf = (format: WasmFormat): WebAssembly.Module =>
  (compiled[format] ??= new WebAssembly.Module(
    gunzipSync(Uint8Array.from(atob(packed[format]), (byte) => byte.charCodeAt(0))),
  ));
