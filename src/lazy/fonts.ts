// The shipped fonts, each as gzip in base 64, for any host. See README.md in this folder.
import font from './packed-font.json';

/** DejaVu Sans Mono. */
export const packedFont = (): string => font;
