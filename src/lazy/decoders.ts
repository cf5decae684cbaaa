// The image decoders as WebAssembly, for any host. See README.md in this folder.
import * as inflate from '../codecs/deflate/inflate';

export { decoderOf } from '../image/decode/wasm/packed';

export const inflater = (): typeof inflate => inflate;
