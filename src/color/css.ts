// The spellings of CSS Color 4. culori has a parser too, but it would add an eighth to a page's bundle,
// and it differs from browsers on comments, line breaks and an alpha of `none`.
import { colorsNamed } from 'culori/fn';
import { clamp } from '../geometry/plane';
import { functionSpace, profileSpace, type Channel } from './spaces';

const DEGREES: Readonly<Record<string, number>> = {
  '': 1,
  deg: 1,
  grad: 0.9,
  rad: 180 / Math.PI,
  turn: 360,
};
const ALPHA: Channel = { hundredPercent: 1 };

/** A number with its unit, a word, or any other character but white space. */
const TOKEN = /([+-]?\d*\.?\d+(?:e[+-]?\d+)?)(%|-?[a-z][\w-]*)?|[a-z][\w-]*|\S/g;
/** The two orders of arguments, with `v` for each value. Only `rgb` and `hsl` have the one with commas. */
const [SPACED, WITH_COMMAS] = [/^vvv(\/v)?$/, /^v,v,v(,v)?$/];

/** A token's number in the units of its channel, or NaN if it does not suit that. */
function valueOf([word, digits, unit = '']: RegExpExecArray, channel: Channel): number {
  if (word === 'none') return 0;
  if (channel === 'hue')
    return Number(digits) * (Object.hasOwn(DEGREES, unit) ? DEGREES[unit] : NaN);
  if (unit === '%') return (Number(digits) * channel.hundredPercent) / 100;
  return unit === '' ? Number(digits) : NaN;
}

/** With commas, no value is `none`; `hsl` needs its percent signs, and `rgb` all of them or none. */
function suitsCommas(name: string, values: readonly RegExpExecArray[]): boolean {
  const [first, second, third] = values.map(([, , unit]) => unit);
  if (second !== third || values.some(([word]) => word === 'none')) return false;
  return name.startsWith('rgb') ? first === second : name.startsWith('hsl') && second === '%';
}

const byte = (share: number): string =>
  Math.round(clamp(share || 0, 0, 1) * 255)
    .toString(16)
    .padStart(2, '0');

function functionToHex(name: string, inside: string): string | undefined {
  const tokens = [...inside.matchAll(TOKEN)];
  const space = name === 'color' ? profileSpace(tokens.shift()?.[0] ?? '') : functionSpace(name);
  const values = tokens.filter(([word]) => !',/'.includes(word));
  const order = tokens.map(([word]) => (',/'.includes(word) ? word : 'v')).join('');
  if (!space || !(SPACED.test(order) || (WITH_COMMAS.test(order) && suitsCommas(name, values)))) {
    return undefined;
  }
  const numbers = values.map((token, i) => valueOf(token, space.channels.at(i) ?? ALPHA));
  if (numbers.includes(NaN)) return undefined;
  const [x, y, z, alpha = 1] = numbers;
  const { r, g, b } = space.toRgb(x, y, z);
  return `#${[r, g, b, alpha].map(byte).join('')}`;
}

/** Any CSS Color 4 spelling as `#rrggbb` or `#rrggbbaa`, clipped to sRGB as browsers do. */
export function cssToHex(css: string): string | undefined {
  // A comment is white space, and the end of the text closes a comment or a bracket.
  const spelling = css
    .toLowerCase()
    .replace(/\/\*.*?(\*\/|$)/gs, ' ')
    .trim();
  const call = /^([a-z]+)\(([^)]*)\)?$/.exec(spelling);
  if (call) return functionToHex(call[1], call[2]);
  if (/^#([\da-f]{2}){3,4}$/.test(spelling)) return spelling;
  if (/^#[\da-f]{3,4}$/.test(spelling)) return spelling.replace(/\w/g, '$&$&');
  if (spelling === 'transparent') return '#00000000';
  if (!Object.hasOwn(colorsNamed, spelling)) return undefined;
  return `#${colorsNamed[spelling as keyof typeof colorsNamed].toString(16).padStart(6, '0')}`;
}
