// The image decoders for workerd, which runs only WebAssembly that is imported as a module.
import JPEG from '@cwasm/jpeg-turbo/jpeg-turbo.wasm';
import WebP from '@cwasm/webp/webp.wasm';
import type { WasmFormat } from './image/decode/wasm/packed';

export const decoderOf = (format: WasmFormat): WebAssembly.Module => ({ JPEG, WebP })[format];
