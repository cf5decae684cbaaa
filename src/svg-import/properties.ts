// The properties that shape a picture: how each is read, what it starts as, and whether it inherits.
import { normalColor } from '../color/normal';
import { clamp } from '../geometry/plane';
import {
  callOf,
  originOf,
  lengthOf,
  resolved,
  fractionOf,
  SPACES,
  split,
  transformOf,
} from './values';
import { UNIT_BOX, unquoted, urlOf, wordsIn, type Length } from './values';

/** What a value may depend on. For `font-size` itself, `fontSize` is that of the parent. */
interface Context {
  readonly fontSize: number;
  readonly fontWeight: number;
  readonly isAttribute: boolean;
}

/** Gives undefined for a value that is invalid, or that we do not draw. */
type Reader<T> = (text: string, context: Context) => T | undefined;

interface Property<T> {
  readonly read: Reader<T>;
  readonly initial: T;
  readonly inherits: boolean;
}

function inherited<T>(read: Reader<T>, initial: NoInfer<T>): Property<T> {
  return { read, initial, inherits: true };
}

function reset<T>(read: Reader<T>, initial: NoInfer<T>): Property<T> {
  return { read, initial, inherits: false };
}

/** One of some words, in lower case. */
function keyword(words: string): Reader<string> {
  const choices = words.split(' ');
  return (text) => choices.find((it) => it === text.toLowerCase());
}

const length: Reader<Length> = (text, { fontSize }) => lengthOf(text, fontSize);
const nonNegative: Reader<Length> = (text, context) =>
  text.startsWith('-') ? undefined : length(text, context);
const size: Reader<Length | null> = (text, context) =>
  text === 'auto' ? null : nonNegative(text, context);
const spacing: Reader<number> = (text, { fontSize }) =>
  text === 'normal' ? 0 : resolvedOr(lengthOf(text, fontSize), fontSize);
const resolvedOr = (value: Length | undefined, whole: number): number | undefined =>
  value === undefined ? undefined : resolved(value, whole);

const opacity: Reader<number> = (text) => {
  const fraction = fractionOf(text);
  return fraction === undefined ? undefined : clamp(fraction, 0, 1);
};

/** A normalised colour, or `currentcolor`. The colour scheme is always light. */
export function colorOf(text: string): string | undefined {
  if (text.toLowerCase() === 'currentcolor') return 'currentcolor';
  const call = text.length < 256 ? callOf(text) : undefined;
  if (call?.[0] !== 'light-dark') return normalColor(text);
  const colors = split(call[1], ',').map(colorOf);
  return colors.length === 2 && colors[1] ? colors[0] : undefined;
}

/** `color` may also be `none`, `context-fill` or `context-stroke`. With a `url` it is the fallback. */
export interface PaintValue {
  readonly url?: string;
  readonly color: string;
}

const paintWord = keyword('none context-fill context-stroke');
const paint: Reader<PaintValue> = (text, context) => {
  const plain = paintWord(text, context) ?? colorOf(text);
  if (plain) return { color: plain };
  const [first = '', fallback = 'none', ...rest] = wordsIn(text);
  const [url, color] = [urlOf(first), paintWord(fallback, context) ?? colorOf(fallback)];
  return url !== undefined && color && rest.length === 0 ? { url, color } : undefined;
};

/** The address in `url()`, or an empty one for `none`. */
const reference: Reader<string> = (text) => (/^none$/i.test(text) ? '' : urlOf(text));

const dashes: Reader<readonly Length[]> = (text, context) => {
  const lengths =
    text === 'none' ? [] : split(text, `,${SPACES}`).map((it) => nonNegative(it, context));
  return lengths.every((it) => it !== undefined) ? lengths : undefined;
};

/** Zero is the only length or angle for which CSS needs no unit. */
export const lacksUnit = (text: string): boolean => Boolean(Number(text));

/** Unlike the attribute, CSS asks for commas between arguments, and for units on all but 0. */
const transform: Reader<string> = (text, { fontSize, isAttribute }) => {
  if (text === 'none') return '';
  if (/\([^)]*\(/.test(text) || !transformOf(text, UNIT_BOX, fontSize)) return undefined;
  const isCss = (call: string): boolean => {
    const [name, inside = ''] = call.split('(');
    const args = split(inside, ',');
    if (args.some((it) => /\s/.test(it))) return false;
    if (/rotate/i.test(name) && args.length > 1) return false;
    return /matrix|scale/i.test(name) || !args.some(lacksUnit);
  };
  return isAttribute || text.split(')').every(isCss) ? text : undefined;
};

const origin: Reader<readonly [Length, Length] | null> = (text, { fontSize, isAttribute }) =>
  isAttribute || !wordsIn(text).some(lacksUnit) ? originOf(text, fontSize) : undefined;

const paintOrder: Reader<readonly string[]> = (text) => {
  const words = text === 'normal' ? [] : wordsIn(text.toLowerCase());
  return words.every((it) => /^(fill|stroke|markers)$/.test(it)) ? words : undefined;
};

const FILTERS =
  /^(url|blur|drop-shadow|grayscale|sepia|saturate|hue-rotate|invert|opacity|brightness|contrast)$/;
const filters: Reader<readonly (readonly [name: string, inside: string])[]> = (text) => {
  const calls = text === 'none' ? [] : wordsIn(text).map(callOf);
  const known = calls.filter((it) => it !== undefined).filter(([name]) => FILTERS.test(name));
  return known.length === calls.length ? known : undefined;
};

export const SIZES = 'xx-small x-small small medium large x-large xx-large xxx-large'.split(' ');
const fontSize: Reader<number> = (text, context) => {
  if (text === 'larger') return context.fontSize * 1.2;
  if (text === 'smaller') return context.fontSize / 1.2;
  const named = [9, 10, 13, 16, 18, 24, 32, 48][SIZES.indexOf(text)] as number | undefined;
  return named ?? resolvedOr(nonNegative(text, context), context.fontSize);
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
const DISPLAYS = 'none inline block inline-block flex inline-flex grid inline-grid table';
const SAMPLINGS =
  'auto optimizequality -webkit-optimize-contrast pixelated crisp-edges optimizespeed';
const BOXES = 'view-box fill-box content-box stroke-box border-box';
const fillRule = keyword('nonzero evenodd');
const colorSpace = keyword('auto srgb linearrgb');

const PROPERTIES = {
  color: inherited(colorOf, '#000000'),
  display: reset(keyword(DISPLAYS), 'inline'),
  visibility: inherited(keyword('visible hidden collapse'), 'visible'),
  overflow: reset(keyword('visible hidden scroll auto clip'), 'hidden'),
  opacity: reset(opacity, 1),
  'background-color': reset(colorOf, '#00000000'),
  'border-radius': reset(nonNegative, 0),
  'mix-blend-mode': reset(keyword(BLEND_MODES), 'normal'),
  isolation: reset(keyword('auto isolate'), 'auto'),
  transform: reset(transform, ''),
  'transform-origin': reset(origin, null),
  'transform-box': reset(keyword(BOXES), 'view-box'),

  x: reset(length, 0),
  y: reset(length, 0),
  cx: reset(length, 0),
  cy: reset(length, 0),
  r: reset(nonNegative, 0),
  rx: reset(size, null),
  ry: reset(size, null),
  width: reset(size, null),
  height: reset(size, null),

  fill: inherited(paint, { color: '#000000' }),
  'fill-opacity': inherited(opacity, 1),
  'fill-rule': inherited(fillRule, 'nonzero'),
  stroke: inherited(paint, { color: 'none' }),
  'stroke-opacity': inherited(opacity, 1),
  'stroke-width': inherited(nonNegative, 1),
  'stroke-linecap': inherited(keyword('butt round square'), 'butt'),
  'stroke-linejoin': inherited(keyword('miter round bevel'), 'miter'),
  'stroke-miterlimit': inherited((it) => (Number(it) >= 0 ? Number(it) : undefined), 4),
  'stroke-dasharray': inherited(dashes, []),
  'stroke-dashoffset': inherited(length, 0),
  'vector-effect': reset(keyword('none non-scaling-stroke'), 'none'),
  'paint-order': inherited(paintOrder, []),
  'shape-rendering': inherited(keyword('auto optimizespeed crispedges geometricprecision'), 'auto'),
  'image-rendering': inherited(keyword(SAMPLINGS), 'auto'),
  'marker-start': inherited(reference, ''),
  'marker-mid': inherited(reference, ''),
  'marker-end': inherited(reference, ''),
  'stop-color': reset(colorOf, '#000000'),
  'stop-opacity': reset(opacity, 1),

  'clip-path': reset(reference, ''),
  'clip-rule': inherited(fillRule, 'nonzero'),
  mask: reset(reference, ''),
  'mask-type': reset(keyword('luminance alpha'), 'luminance'),
  'mask-mode': reset(keyword('match-source luminance alpha'), 'match-source'),
  filter: reset(filters, []),
  'flood-color': reset(colorOf, '#000000'),
  'flood-opacity': reset(opacity, 1),
  'lighting-color': reset(colorOf, '#ffffff'),
  'color-interpolation': inherited(colorSpace, 'srgb'),
  'color-interpolation-filters': inherited(colorSpace, 'linearrgb'),

  'font-family': inherited((it) => split(it, ',').map(unquoted), []),
  'font-size': inherited(fontSize, 16),
  'font-weight': inherited(fontWeight, 400),
  'font-style': inherited(keyword('normal italic oblique'), 'normal'),
  'letter-spacing': inherited(spacing, 0),
  'word-spacing': inherited(spacing, 0),
  'text-anchor': inherited(keyword('start middle end'), 'start'),
  'text-transform': inherited(keyword('none uppercase lowercase capitalize'), 'none'),
  'white-space': inherited(keyword('normal nowrap pre pre-wrap pre-line break-spaces'), 'normal'),
  direction: inherited(keyword('ltr rtl'), 'ltr'),
  'dominant-baseline': inherited(keyword(`${BASELINES} text-top text-bottom`), 'auto'),
  'alignment-baseline': reset(keyword(`${BASELINES} baseline before-edge after-edge`), 'auto'),
};

export type Name = keyof typeof PROPERTIES;
export type Values = { -readonly [Key in Name]: (typeof PROPERTIES)[Key]['initial'] };

/** The variables that one element declares, and those of the elements around it. */
export interface Variables {
  readonly own: ReadonlyMap<string, string>;
  readonly outer: Variables | undefined;
}

export interface Style extends Readonly<Values> {
  readonly variables?: Variables;
  readonly rootFontSize?: number;
  /** A declaration of the element or an ancestor with which no text can be drawn. */
  readonly unsupportedForText?: string;
  /** A declaration for the root's box, with which only parts of the file can be drawn. */
  readonly unsupportedForRoot?: string;
}

export const TABLE = new Map<string, Property<unknown>>(Object.entries(PROPERTIES));
const NAMES = Object.keys(PROPERTIES) as Name[];
const initials = NAMES.map((it) => [it, PROPERTIES[it].initial]);
export const INITIAL = Object.fromEntries(initials) as Values;
export const NOT_INHERITED = NAMES.filter((it) => !PROPERTIES[it].inherits);

/** What the root inherits. */
export const outerStyle = (color: string): Style => ({ ...INITIAL, color });
