// The fonts that come with the library. Each is unpacked when it is asked for.
import { gunzipSync, strToU8 } from 'fflate/browser';
import { packedFont } from '../lazy/fonts';

const unpack = (base64: string): Uint8Array => gunzipSync(strToU8(atob(base64), true));

/** DejaVu Sans Mono. */
export const shippedFontBytes = (): Uint8Array => unpack(packedFont());
