// The properties that shape a picture, and their values for one element after the cascade.
import { limit, show } from '../../check/expect';
import { normalColor } from '../../color/normal';
import { clamp } from '../../geometry/plane';
import { limitDepth, STEPS, type Budget } from './budget';
import type { Declaration } from './css';
import { callOf, lengthOf, resolved, shareOf, SPACES, split, transformOf } from './values';
import { UNIT_BOX, unquoted, urlOf, wordsIn, type Length } from './values';
import { cannotDraw, type Element } from './xml';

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

const FILTERS =
  /^(url|blur|drop-shadow|grayscale|sepia|saturate|hue-rotate|invert|opacity|brightness|contrast)$/;
const filters: Reader<readonly (readonly [name: string, inside: string])[]> = (text) => {
  const calls = text === 'none' ? [] : wordsIn(text).map(callOf);
  const known = calls.filter((it) => it !== undefined).filter(([name]) => FILTERS.test(name));
  return known.length === calls.length && !MATHS.test(text) ? known : undefined;
};

const SIZES = 'xx-small x-small small medium large x-large xx-large xxx-large'.split(' ');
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

type Name = keyof typeof PROPERTIES;
type Values = { -readonly [Key in Name]: (typeof PROPERTIES)[Key]['initial'] };

/** The variables that one element declares, and those of the elements around it. */
interface Variables {
  readonly own: ReadonlyMap<string, string>;
  readonly outer: Variables | undefined;
}

export type Style = Readonly<Values> & { readonly variables: Variables | undefined };

const TABLE = new Map<string, Property<unknown>>(Object.entries(PROPERTIES));
const initials = (keep: (property: Property<unknown>) => boolean): object =>
  Object.fromEntries([...TABLE].filter(([, it]) => keep(it)).map(([key, it]) => [key, it.initial]));
const INITIAL = { ...initials(() => true), variables: undefined } as Style;
const NOT_INHERITED = Object.keys(initials((it) => !it.inherits)) as Name[];

/** What the root inherits. */
export const outerStyle = (color: string): Style => ({ ...INITIAL, color });

const NOT_DRAWN = new Set(
  'background-image d offset-path rotate scale translate perspective backdrop-filter'.split(' '),
);
const LINE_STYLE = /\b(solid|dashed|dotted|double|groove|ridge|inset|outset)\b/i;

/** Whether a property that has no counterpart here changes the picture with this value. */
function changesPicture(name: string, value: string): boolean {
  if (!/^(border|outline)/.test(name))
    return NOT_DRAWN.has(name) && !/^(none|initial|inherit|unset)$/i.test(value);
  return LINE_STYLE.test(value) && !wordsIn(value).some((it) => lengthOf(it, 1) === 0);
}

/** These are properties only in CSS. As attributes they mean something else, or nothing. */
const ONLY_CSS =
  /^(mix-blend-mode|isolation|background-color|border-radius|transform-box|mask-mode)$/;
const ALIASES = new Map([
  ['mask-image', 'mask'],
  ['-webkit-mask', 'mask'],
  ['-webkit-mask-image', 'mask'],
  ['-webkit-clip-path', 'clip-path'],
  ['-webkit-filter', 'filter'],
  ['-webkit-transform', 'transform'],
  ['-webkit-transform-origin', 'transform-origin'],
  ['text-decoration-line', 'text-decoration'],
  ['font-variant-caps', 'font-variant'],
]);

const MATHS = /\b(calc|min|max|clamp|round|env|attr|color-mix|contrast-color)\(|\(\s*from\s/i;
/** What a browser may well understand in a value that we could not read. Other values are mistakes. */
const BEYOND_US = new RegExp(
  `${MATHS.source}|\\d([sdl]?v(w|h|min|max)|ch|lh|cap)\\b|` +
    '\\b(url|inset|circle|ellipse|polygon|path|rect|xywh|shape|\\w+-gradient|\\w+3d|rotate[xy]|perspective)\\(|' +
    '^(canvas(text)?|(link|button|field|highlight|gray|mark|accentcolor)\\w*|\\w+-box|plus-lighter)$',
  'i',
);

/** The properties that a shorthand sets, with their values. */
function longhands(name: string, value: string): [name: string, value: string][] {
  if (name === 'marker') return ['start', 'mid', 'end'].map((it) => [`marker-${it}`, value]);
  if (name === 'background') {
    const color = wordsIn(value).find(colorOf) ?? 'transparent';
    const image = /(url|gradient|image-set)\(/i.test(value) ? value : 'none';
    return [
      ['background-color', color],
      ['background-image', image],
    ];
  }
  if (name !== 'font') return [[ALIASES.get(name) ?? name, value]];
  const words = split(value, SPACES);
  const at = words.findIndex((it) => /^[\d.]+[a-z%]/i.test(it) || SIZES.includes(it));
  if (at < 0) return [];
  const before = words.slice(0, at).filter((it) => it !== 'normal');
  const [size] = words[at].split('/');
  const rest = words.slice(at).join(' ');
  return [
    ['font-style', before.find((it) => /italic|oblique/.test(it)) ?? 'normal'],
    ['font-variant', before.find((it) => it === 'small-caps') ?? 'normal'],
    ['font-weight', before.find((it) => /^(bold|light|\d)/.test(it)) ?? 'normal'],
    ['font-size', size],
    ['font-family', rest.slice(size.length).replace(/^ ?\/ ?\S+/, '')],
  ];
}

/** What is declared for an element: its attributes that are properties too, and then `css`. */
export function declarationsOf(
  { attributes, parent }: Element,
  css: readonly Declaration[],
): Declaration[] {
  const declarations: Declaration[] = [];
  attributes.forEach((value, name) => {
    if (TABLE.has(name) && !ONLY_CSS.test(name))
      declarations.push({ name, value: value.trim(), origin: 'attribute' });
  });
  // Only the root has a CSS box, and the size of that is the picture's.
  const idle = parent ? /^(background|border)/ : /^(width|height)$/;
  return declarations.concat(css).filter(({ name }) => !idle.test(name));
}

const MAX_VALUE = 100_000;

/** Replaces `var()` and `light-dark()` in values. */
class Substitution {
  /** The variables that are being replaced, so that a cycle is seen. */
  private readonly open: string[] = [];

  constructor(
    private readonly place: string,
    private readonly budget: Budget,
  ) {}

  /** Undefined if a variable has no value and no fallback. */
  of(text: string, variables: Variables | undefined, depth = 0): string | undefined {
    limitDepth(depth, this.place);
    let [done, rest] = ['', text];
    for (;;) {
      this.budget.spend(rest.length * STEPS.character, this.place);
      limit(done.length + rest.length, this.place, MAX_VALUE, 'characters in a value');
      const start = rest.search(/\b(var|light-dark)\(/i);
      if (start < 0) return done + rest;
      const [written] = split(rest.slice(start), `,)/${SPACES}`);
      const [name, inside] = callOf(written) ?? ['var', ''];
      const [first = ''] = split(inside, ',');
      const fallback = inside.slice(first.length).trimStart();
      const value =
        name === 'light-dark'
          ? this.of(first, variables, depth + 1)
          : (this.variable(first, variables, depth + 1) ??
            (fallback ? this.of(fallback.slice(1).trim(), variables, depth + 1) : undefined));
      if (value === undefined) return undefined;
      done += rest.slice(0, start) + value;
      rest = rest.slice(start + written.length);
    }
  }

  /** A variable's own references are to those of the element that declares it. */
  private variable(
    name: string,
    variables: Variables | undefined,
    depth: number,
  ): string | undefined {
    let scope = variables;
    while (scope && !scope.own.has(name)) scope = scope.outer;
    if (!scope || this.open.includes(name)) return undefined;
    this.open.push(name);
    const value = this.of(scope.own.get(name) ?? '', scope, depth);
    this.open.pop();
    return value;
  }
}

const setsFontSize = ({ name }: Declaration): boolean => name === 'font-size' || name === 'font';

/** An element's style, from its declarations in the order of the cascade and its parent's style. */
export function computedStyle(
  declarations: readonly Declaration[],
  parent: Style,
  place: string,
  budget: Budget,
): Style {
  const style: Record<string, unknown> & Values & { variables: Variables | undefined } = {
    ...parent,
  };
  for (const name of NOT_INHERITED) {
    if (parent[name] !== INITIAL[name]) style[name as string] = INITIAL[name];
  }
  const variables = declarations.filter(({ name }) => name.startsWith('--'));
  if (variables.length > 0) {
    const own = new Map(variables.map(({ name, value }) => [name, value]));
    style.variables = { own, outer: parent.variables };
  }
  /** The values that we cannot draw, unless a later declaration overrides them. */
  const refused = new Map<string, string>();

  function set(name: string, value: string, isAttribute: boolean): boolean {
    const property = TABLE.get(name);
    if (!property) {
      if (changesPicture(name, value)) refused.set(name, value);
      else refused.delete(name);
      return true;
    }
    const word = value.length < 13 ? value.toLowerCase() : '';
    const isUnset = word === 'unset' || word === 'revert';
    const { 'font-size': fontSize } = name === 'font-size' ? parent : style;
    let read: unknown;
    if (word === 'inherit' || (isUnset && property.inherits)) read = parent[name as Name];
    else if (word === 'initial' || isUnset) read = property.initial;
    else if (word === 'currentcolor' && name === 'color') read = parent.color;
    else read = property.read(value, { fontSize, fontWeight: parent['font-weight'], isAttribute });

    if (read === undefined && !BEYOND_US.test(value)) return false;
    if (read === undefined) refused.set(name, value);
    else {
      style[name] = read;
      refused.delete(name);
    }
    return true;
  }

  function apply({ name, value, origin }: Declaration): void {
    if (name.startsWith('--')) return;
    budget.spend(value.length * STEPS.character + STEPS.match, place);
    const isComputed = /(var|light-dark)\(/i.test(value);
    const text = isComputed ? new Substitution(place, budget).of(value, style.variables) : value;
    for (const [key, part] of longhands(name, text?.trim() ?? 'unset')) {
      // A mistake lets an earlier declaration stand, unless it shows only once variables are known.
      if (!set(key, part, origin === 'attribute') && isComputed) set(key, 'unset', false);
    }
  }

  // Lengths in ems need the font's size first.
  for (const it of declarations) if (setsFontSize(it)) apply(it);
  for (const it of declarations) apply(it);
  if (style.display !== 'none') {
    for (const [name, value] of refused) cannotDraw(place, show(`${name}: ${value}`));
  }
  return style;
}

/** A colour of a style, with `currentcolor` resolved. */
export const shownColor = (color: string, style: Style): string =>
  color === 'currentcolor' ? style.color : color;
