// The properties that shape a picture: how each is read, what it starts as, and whether it inherits.
import { normalColor } from '../color/normal';
import { clamp } from '../geometry/plane';
import { callOf, lengthOf, resolved, shareOf, SPACES, split, transformOf } from './values';
import { UNIT_BOX, unquoted, urlOf, wordsIn, type Length } from './values';

/** What a value may depend on. For `font-size` itself, `fontSize` is that of the parent. */
interface Context {
  readonly fontSize: number;
  readonly fontWeight: number;
  readonly isAttribute: boolean;
}

/** Gives undefined for a value that it does not take. */
type Reader<T> = (text: string, context: Context) => T | undefined;

interface Property<T> {
  readonly read: Reader<T>;
  readonly initial: T;
  readonly inherits: boolean;
}

const inherited = <T>(read: Reader<T>, initial: NoInfer<T>): Property<T> => ({
  read,
  initial,
  inherits: true,
});
const own = <T>(read: Reader<T>, initial: NoInfer<T>): Property<T> => ({
  read,
  initial,
  inherits: false,
});

/** One of some words, in lower case. */
function keyword(words: string): Reader<string> {
  const choices = words.split(' ');
  return (text) => choices.find((it) => it === text.toLowerCase());
}

const anyWords: Reader<string> = (text) => text.toLowerCase();
const length: Reader<Length> = (text, { fontSize }) => lengthOf(text, fontSize);
const extent: Reader<Length> = (text, context) =>
  text.startsWith('-') ? undefined : length(text, context);
const orAuto =
  (read: Reader<Length>): Reader<Length | null> =>
  (text, context) =>
    text === 'auto' ? null : read(text, context);
const spacing: Reader<number> = (text, { fontSize }) =>
  text === 'normal' ? 0 : resolvedOr(lengthOf(text, fontSize), fontSize);
const resolvedOr = (value: Length | undefined, whole: number): number | undefined =>
  value === undefined ? undefined : resolved(value, whole);

const opacity: Reader<number> = (text) => {
  const share = shareOf(text);
  return share === undefined ? undefined : clamp(share, 0, 1);
};

/** A normalised colour, or `currentcolor`. */
export const colorOf = (text: string): string | undefined =>
  normalColor(text) ?? (text.toLowerCase() === 'currentcolor' ? 'currentcolor' : undefined);

/** `color` may also be `none`, `context-fill` or `context-stroke`. With a `url` it is the fallback. */
export interface PaintValue {
  readonly url?: string;
  readonly color: string;
}

const paintWord = keyword('none context-fill context-stroke');
const paint: Reader<PaintValue> = (text, context) => {
  const plain = paintWord(text, context) ?? colorOf(text);
  if (plain) return { color: plain };
  const [first = '', fallback = 'none'] = wordsIn(text);
  const [url, color] = [urlOf(first), paintWord(fallback, context) ?? colorOf(fallback)];
  return url !== undefined && color ? { url, color } : undefined;
};

/** The address in `url()`, or an empty one for `none`. */
const reference: Reader<string> = (text) => (/^none$/i.test(text) ? '' : urlOf(text));

const dashes: Reader<readonly Length[]> = (text, context) => {
  const lengths = text === 'none' ? [] : split(text, `,${SPACES}`).map((it) => extent(it, context));
  return lengths.every((it) => it !== undefined) ? lengths : undefined;
};

/** Unlike the attribute, CSS asks for commas between arguments, and for units on all but 0. */
const transform: Reader<string> = (text, { fontSize, isAttribute }) => {
  if (text === 'none') return '';
  if (!transformOf(text, UNIT_BOX, fontSize)) return undefined;
  const isCss = (call: string): boolean => {
    const [name, inside = ''] = call.split('(');
    const args = split(inside, ',');
    if (args.some((it) => /\s/.test(it))) return false;
    return /matrix|scale/i.test(name) || args.every((it) => /[a-z%]$/i.test(it) || !Number(it));
  };
  return isAttribute || text.split(')').every(isCss) ? text : undefined;
};

export const MATHS =
  /\b(calc|min|max|clamp|round|env|attr|color-mix|contrast-color)\(|\(\s*from\s/i;
const FILTERS =
  /^(url|blur|drop-shadow|grayscale|sepia|saturate|hue-rotate|invert|opacity|brightness|contrast)$/;
const filters: Reader<readonly (readonly [name: string, inside: string])[]> = (text) => {
  const calls = text === 'none' ? [] : wordsIn(text).map(callOf);
  const known = calls.filter((it) => it !== undefined).filter(([name]) => FILTERS.test(name));
  return known.length === calls.length && !MATHS.test(text) ? known : undefined;
};

export const SIZES = 'xx-small x-small small medium large x-large xx-large xxx-large'.split(' ');
const fontSize: Reader<number> = (text, context) => {
  if (text === 'larger') return context.fontSize * 1.2;
  if (text === 'smaller') return context.fontSize / 1.2;
  const named = [9, 10, 13, 16, 18, 24, 32, 48][SIZES.indexOf(text)] as number | undefined;
  return named ?? resolvedOr(extent(text, context), context.fontSize);
};

const weightOf = (text: string): number | undefined =>
  text === 'normal' ? 400 : text === 'bold' ? 700 : /^\d{1,3}$/.test(text) ? +text : undefined;

const fontWeight: Reader<number> = (text, { fontWeight: above }) => {
  if (text === 'bolder') return above < 350 ? 400 : above < 550 ? 700 : 900;
  if (text === 'lighter') return above < 550 ? 100 : above < 750 ? 400 : 700;
  return weightOf(text);
};

const BLEND_MODES =
  'normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light ' +
  'difference exclusion hue saturation color luminosity';
const BASELINES =
  'auto alphabetic ideographic middle central mathematical hanging text-before-edge text-after-edge';
const fillRule = keyword('nonzero evenodd');
const colorSpace = keyword('auto srgb linearrgb');

const PROPERTIES = {
  color: inherited(colorOf, '#000000'),
  display: own(anyWords, 'inline'),
  visibility: inherited(keyword('visible hidden collapse'), 'visible'),
  overflow: own(keyword('visible hidden scroll auto clip'), 'hidden'),
  opacity: own(opacity, 1),
  'background-color': own(colorOf, '#00000000'),
  'border-radius': own(anyWords, '0'),
  'mix-blend-mode': own(keyword(BLEND_MODES), 'normal'),
  isolation: own(keyword('auto isolate'), 'auto'),
  transform: own(transform, ''),
  'transform-origin': own(anyWords, ''),
  'transform-box': own(keyword('view-box fill-box content-box stroke-box border-box'), 'view-box'),

  x: own(length, 0),
  y: own(length, 0),
  cx: own(length, 0),
  cy: own(length, 0),
  r: own(extent, 0),
  rx: own(orAuto(extent), null),
  ry: own(orAuto(extent), null),
  width: own(orAuto(extent), null),
  height: own(orAuto(extent), null),

  fill: inherited(paint, { color: '#000000' }),
  'fill-opacity': inherited(opacity, 1),
  'fill-rule': inherited(fillRule, 'nonzero'),
  stroke: inherited(paint, { color: 'none' }),
  'stroke-opacity': inherited(opacity, 1),
  'stroke-width': inherited(extent, 1),
  'stroke-linecap': inherited(keyword('butt round square'), 'butt'),
  'stroke-linejoin': inherited(keyword('miter round bevel'), 'miter'),
  'stroke-miterlimit': inherited((it) => (Number(it) >= 0 ? Number(it) : undefined), 4),
  'stroke-dasharray': inherited(dashes, []),
  'stroke-dashoffset': inherited(length, 0),
  'vector-effect': own(keyword('none non-scaling-stroke'), 'none'),
  'paint-order': inherited(anyWords, 'normal'),
  'shape-rendering': inherited(keyword('auto optimizespeed crispedges geometricprecision'), 'auto'),
  'image-rendering': inherited(anyWords, 'auto'),
  'marker-start': inherited(reference, ''),
  'marker-mid': inherited(reference, ''),
  'marker-end': inherited(reference, ''),
  'stop-color': own(colorOf, '#000000'),
  'stop-opacity': own(opacity, 1),

  'clip-path': own(reference, ''),
  'clip-rule': inherited(fillRule, 'nonzero'),
  mask: own(reference, ''),
  'mask-type': own(keyword('luminance alpha'), 'luminance'),
  'mask-mode': own(keyword('match-source luminance alpha'), 'match-source'),
  filter: own(filters, []),
  'flood-color': own(colorOf, '#000000'),
  'flood-opacity': own(opacity, 1),
  'lighting-color': own(colorOf, '#ffffff'),
  'color-interpolation': inherited(colorSpace, 'srgb'),
  'color-interpolation-filters': inherited(colorSpace, 'linearrgb'),

  'font-family': inherited((it) => split(it, ',').map(unquoted), []),
  'font-size': inherited(fontSize, 16),
  'font-weight': inherited(fontWeight, 400),
  'font-style': inherited(anyWords, 'normal'),
  'font-variant': inherited(anyWords, 'normal'),
  'letter-spacing': inherited(spacing, 0),
  'word-spacing': inherited(spacing, 0),
  'text-anchor': inherited(keyword('start middle end'), 'start'),
  'text-transform': inherited(anyWords, 'none'),
  'text-decoration': inherited(anyWords, 'none'),
  'text-shadow': inherited(anyWords, 'none'),
  'white-space': inherited(anyWords, 'normal'),
  'writing-mode': inherited(anyWords, 'horizontal-tb'),
  direction: inherited(keyword('ltr rtl'), 'ltr'),
  'dominant-baseline': inherited(keyword(BASELINES), 'auto'),
  'alignment-baseline': own(keyword(`${BASELINES} baseline before-edge after-edge`), 'auto'),
  'baseline-shift': own(anyWords, 'baseline'),
};

export type Name = keyof typeof PROPERTIES;
export type Values = { -readonly [Key in Name]: (typeof PROPERTIES)[Key]['initial'] };

/** The variables that one element declares, and those of the elements around it. */
export interface Variables {
  readonly own: ReadonlyMap<string, string>;
  readonly outer: Variables | undefined;
}

export type Style = Readonly<Values> & { readonly variables: Variables | undefined };

export const TABLE = new Map<string, Property<unknown>>(Object.entries(PROPERTIES));
const initials = (keep: (property: Property<unknown>) => boolean): object =>
  Object.fromEntries([...TABLE].filter(([, it]) => keep(it)).map(([key, it]) => [key, it.initial]));
export const INITIAL = { ...initials(() => true), variables: undefined } as Style;
export const NOT_INHERITED = Object.keys(initials((it) => !it.inherits)) as Name[];

/** What the root inherits. */
export const outerStyle = (color: string): Style => ({ ...INITIAL, color });
