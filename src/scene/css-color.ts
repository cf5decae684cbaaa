import {
  converter,
  modeA98,
  modeHsl,
  modeHwb,
  modeLab,
  modeLch,
  modeLrgb,
  modeOklab,
  modeOklch,
  modeP3,
  modeProphoto,
  modeRec2020,
  modeRgb,
  modeXyz50,
  modeXyz65,
  serializeHex8,
  useMode,
  type Rgb,
} from 'culori/fn';

function readerOfCssSpaces(): (spelling: string) => Rgb | undefined {
  const rgbLike = [modeRgb, modeHsl, modeHwb, modeLrgb, modeP3, modeA98, modeProphoto, modeRec2020];
  const perceptual = [modeLab, modeLch, modeOklab, modeOklch, modeXyz50, modeXyz65];
  for (const mode of [...rgbLike, ...perceptual]) useMode(mode as typeof modeRgb);
  return converter('rgb');
}

let read: ReturnType<typeof readerOfCssSpaces> | undefined;

/** Any CSS Color 4 spelling as `#rrggbbaa`, clipped to sRGB as browsers do. */
export function cssToHex(css: string): string | undefined {
  const spelling = css.trim().toLowerCase();
  // culori reads `add` as hex without its `#`, and finds `constructor` among its colour names.
  if (/^[\da-f]+$/.test(spelling) || spelling in Object.prototype) return undefined;
  read ??= readerOfCssSpaces();
  try {
    const rgb = read(spelling);
    return rgb && serializeHex8(rgb);
  } catch {
    return undefined; // culori throws on some junk, such as `rgb(1px 2 3)`.
  }
}
