import * as culori from 'culori/fn';

type Parser = string | ((...input: never[]) => unknown);
type Space = readonly [
  mode: string,
  channels: string,
  parsers: readonly Parser[],
  toRgb: (color: never) => culori.Rgb,
];

const unit = (value = 0): number => Math.max(0, Math.min(1, value));

const fromP3 = (p3: Omit<culori.P3, 'mode'>): culori.Rgb =>
  culori.convertXyz65ToRgb(culori.convertP3ToXyz65(p3));

/**
 * The colour spaces of CSS, each with its parsers and its way to RGB. culori has definitions of its
 * own, but they would bring its interpolation and more into every bundle.
 */
const cssSpaces = (): readonly Space[] => [
  [
    'rgb',
    'rgb',
    [
      culori.parseRgb,
      culori.parseHex,
      culori.parseRgbLegacy,
      culori.parseNamed,
      culori.parseTransparent,
      'srgb',
    ],
    (rgb: culori.Rgb) => rgb,
  ],
  [
    'hsl',
    'hsl',
    [culori.parseHsl, culori.parseHslLegacy],
    (hsl: culori.Hsl) => culori.convertHslToRgb({ ...hsl, s: unit(hsl.s), l: unit(hsl.l) }),
  ],
  [
    'hwb',
    'hwb',
    [culori.parseHwb],
    ({ w = 0, b = 0, ...hwb }: culori.Hwb) =>
      culori.convertHwbToRgb({ ...hwb, w: Math.max(0, w), b: Math.max(0, b) }),
  ],
  ['lab', 'lab', [culori.parseLab], culori.convertLabToRgb],
  [
    'lch',
    'lch',
    [culori.parseLch],
    (lch: culori.Lch) => culori.convertLabToRgb(culori.convertLchToLab(lch)),
  ],
  ['oklab', 'lab', [culori.parseOklab], culori.convertOklabToRgb],
  [
    'oklch',
    'lch',
    [culori.parseOklch],
    (lch: culori.Lch) => culori.convertOklabToRgb(culori.convertLchToLab(lch)),
  ],
  ['lrgb', 'rgb', ['srgb-linear'], culori.convertLrgbToRgb],
  ['p3', 'rgb', ['display-p3'], fromP3],
  // Display P3 has the gamma curve of sRGB, so the step from linear sRGB serves it too.
  ['lp3', 'rgb', ['display-p3-linear'], (it: culori.Lrgb) => fromP3(culori.convertLrgbToRgb(it))],
  [
    'a98',
    'rgb',
    ['a98-rgb'],
    (a98: culori.A98) => culori.convertXyz65ToRgb(culori.convertA98ToXyz65(a98)),
  ],
  [
    'prophoto',
    'rgb',
    ['prophoto-rgb'],
    (it: culori.Prophoto) => culori.convertXyz50ToRgb(culori.convertProphotoToXyz50(it)),
  ],
  [
    'rec2020',
    'rgb',
    ['rec2020'],
    (it: culori.Rec2020) => culori.convertXyz65ToRgb(culori.convertRec2020ToXyz65(it)),
  ],
  ['xyz50', 'xyz', ['xyz-d50'], culori.convertXyz50ToRgb],
  ['xyz65', 'xyz', ['xyz', 'xyz-d65'], culori.convertXyz65ToRgb],
];

/** Teaches culori the spaces of CSS, and returns what turns a colour of each into RGB. */
function learnSpaces(): Map<string, Space[3]> {
  const converters = new Map<string, Space[3]>();
  for (const [mode, letters, parse, toRgb] of cssSpaces()) {
    // Run from source, culori is shared with the rest of the program, which may have the mode.
    if (!culori.getMode(mode as culori.Mode)) {
      const channels = [...letters, 'alpha'];
      const interpolate = Object.fromEntries(channels.map((channel) => [channel, {}]));
      culori.useMode({ mode, channels, interpolate, parse } as unknown as typeof culori.modeRgb);
    }
    converters.set(mode, toRgb);
  }
  return converters;
}

let converters: Map<string, Space[3]> | undefined;

/** Rewrites what CSS allows and culori misreads, as a spelling that means the same. */
const plainSpelling = (css: string): string =>
  css
    .toLowerCase()
    .replace(/\/\*.*?(\*\/|$)|[\r\f]/gs, ' ') // A comment, a CR and a form feed are white space.
    .replace(/\/\s*none/, '/0') // An alpha of `none` is 0, where one that is left out is 1.
    .replace(/\([^)]*$/, '$&)') // The end of the text closes a bracket.
    .trim();

/** Any CSS Color 4 spelling as `#rrggbbaa`, clipped to sRGB as browsers do. */
export function cssToHex(css: string): string | undefined {
  const spelling = plainSpelling(css);
  // culori reads `add` as hex without its `#`, and finds `constructor` among its colour names.
  if (/^[\da-f]+$/.test(spelling) || spelling in Object.prototype) return undefined;
  converters ??= learnSpaces();
  try {
    const color = culori.parse(spelling);
    const rgb = color && converters.get(color.mode)?.(color as never);
    return rgb && culori.serializeHex8(rgb);
  } catch {
    return undefined; // culori throws on some junk, such as `rgb(1px 2 3)`.
  }
}
