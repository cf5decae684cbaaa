// What the shipped font has. scripts/font-coverage.ts writes the list, as ranges in hexadecimal.
import { pattern } from '../../check/pattern';
import ranges from './coverage.json';

let covered: RegExp | undefined;

/** Whether the shipped font has a glyph for every code point of `text`. */
export function inShippedFont(text: string): boolean {
  covered ??= new RegExp(`^[${ranges.replace(/ ?(\w+)/g, '\\u{$1}')}]*$`, 'u');
  return covered.test(text);
}

/** Text without its joiners, selectors and other invisible characters, which need no glyph. */
export const visible = (text: string): string => text.replace(pattern('\\p{DI}', 'g'), '');
