import { fail, show, string } from '../check/expect';
import { cssToHex } from './css';

const LONGEST_SPELLING = 256;
const MAX_REMEMBERED = 4096;

/** Spellings already read. A scene repeats a few colours many times. */
const remembered = new Map<string, string>();

/** A CSS colour as `#rrggbb`, or `#rrggbbaa` if it is not opaque; undefined if it is no colour. */
export function normalColor(css: string): string | undefined {
  const known = remembered.get(css);
  if (known !== undefined || css.length > LONGEST_SPELLING) return known;
  const hex = /^#([\da-f]{2}){3,4}$/.test(css) ? css : cssToHex(css);
  if (hex === undefined) return undefined;
  const normal = hex.slice(7) === 'ff' ? hex.slice(0, 7) : hex;
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  remembered.set(css, normal);
  return normal;
}

export const color = (value: unknown, place: string): string =>
  normalColor(string(value, place)) ?? fail(place, `${show(value)} is not a CSS colour`);
