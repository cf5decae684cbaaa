// The shipped fonts, as gzip in base 64, for any host. See README.md in this folder.
import emoji from './packed-emoji.json';
import font from './packed-font.json';

/** DejaVu Sans Mono. */
export const packedFont = (): string => font;

/** The pages of Twemoji, by their numbers. */
export const packedEmoji = (): Partial<Record<number, string>> => emoji.pages;

export { inflater } from './decoders';
