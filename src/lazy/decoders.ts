// The image decoders as WebAssembly, for any host. See README.md in this folder.
export { decoderOf } from '../image/decode/wasm/packed';
