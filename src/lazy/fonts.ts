// The shipped fonts, as gzip in base 64, for any host. See README.md in this folder.
import emoji from './packed-emoji.json';
import font from './packed-font.json';
import glyphs from './packed-glyphs.json';

/** DejaVu Sans Mono. */
export const packedFont = (): string => font;

/** Its commonest characters beyond ASCII, each with its outline. */
export const packedGlyphs = (): string => glyphs;

/** The pages of Twemoji, by their numbers. */
export const packedEmoji = (): Partial<Record<number, string>> => emoji.pages;

export { inflater } from './decoders';
