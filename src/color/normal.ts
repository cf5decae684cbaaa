// CSS colours in their normal spelling. culori reads and converts them; this file adds only the
// cases in which browsers differ from it.
import * as culori from 'culori/fn';
import { BoundedCache } from '../check/cache';
import { fail, show, string } from '../check/expect';
import { clamp } from '../geometry/plane';

const LONGEST_SPELLING = 256;

/** Spellings already read. A scene repeats a few colours many times. */
const cache = /* @__PURE__ */ new BoundedCache<string>(2 << 20, () => 0);

let toRgb: ((color: culori.Color) => culori.Rgb) | undefined;

/** Tells culori of the colour spaces of CSS, and gives its conversion to sRGB. */
function useCssSpaces(): (color: culori.Color) => culori.Rgb {
  culori.useMode(culori.modeHsl);
  culori.useMode(culori.modeHwb);
  culori.useMode(culori.modeLab);
  culori.useMode(culori.modeLch);
  culori.useMode(culori.modeOklab);
  culori.useMode(culori.modeOklch);
  culori.useMode(culori.modeLrgb);
  culori.useMode(culori.modeP3);
  culori.useMode(culori.modeA98);
  culori.useMode(culori.modeProphoto);
  culori.useMode(culori.modeRec2020);
  culori.useMode(culori.modeXyz50);
  culori.useMode(culori.modeXyz65);
  return culori.useMode(culori.modeRgb);
}

function parse(spelling: string): culori.Color | undefined {
  try {
    return culori.parse(spelling);
  } catch {
    // culori throws at an unknown unit, as in `rgb(1px 2 3)`.
    return undefined;
  }
}

function functionOrName(spelling: string): culori.Color | undefined {
  // Display P3 has the gamma curve of sRGB, so the step from linear sRGB serves it too.
  if (spelling.includes('display-p3-linear')) {
    const linear = parse(spelling.replace('display-p3', 'srgb'));
    if (linear?.mode !== 'lrgb') return undefined;
    const { r, g, b } = culori.convertLrgbToRgb(linear, 'rgb');
    return { ...linear, mode: 'p3', r, g, b };
  }
  const color = parse(spelling);
  if (color?.mode === 'hsl') {
    return { ...color, s: clamp(color.s ?? 0, 0, 1), l: clamp(color.l ?? 0, 0, 1) };
  }
  if (color?.mode !== 'hwb') return color;
  return { ...color, w: Math.max(color.w ?? 0, 0), b: Math.max(color.b ?? 0, 0) };
}

/** Any CSS Color 4 spelling as `#rrggbbaa`, clipped to sRGB as browsers do. */
function cssToHex(css: string): string | undefined {
  // A comment is white space, and the end of the text closes a comment or a bracket.
  const spelling = css
    .toLowerCase()
    .replace(/\/\*.*?(\*\/|$)|\s/gs, ' ')
    .trim()
    .replace(/\([^)]*$/, '$&)')
    .replace(/\/ *none/, '/ 0');
  // culori would take a word such as `add` for hexadecimal digits, and an angle for a chroma.
  if (/^[\da-f]+$|lch\( *\S+ +\S+(deg|rad|turn)/.test(spelling)) return undefined;
  toRgb ??= useCssSpaces();
  const color = functionOrName(spelling);
  return color && culori.serializeHex8(toRgb(color));
}

/** A CSS colour as `#rrggbb`, or `#rrggbbaa` if it is not opaque; undefined if it is no colour. */
export function normalColor(css: string): string | undefined {
  const known = cache.find(css);
  if (known !== undefined || css.length > LONGEST_SPELLING) return known;
  const hex = /^#([\da-f]{2}){3,4}$/.test(css) ? css : cssToHex(css);
  return hex && cache.set(css, hex.slice(7) === 'ff' ? hex.slice(0, 7) : hex);
}

export const color = (value: unknown, place: string): string =>
  normalColor(string(value, place)) ?? fail(place, `${show(value)} is not a CSS colour`);
