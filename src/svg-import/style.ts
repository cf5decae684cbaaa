// The cascade: from an element's declarations and its parent's style to its own.
import { limit, show } from '../check/expect';
import { limitDepth, STEPS, type Budget } from './budget';
import type { Declaration } from './css';
import { colorOf, INITIAL, MATHS, NOT_INHERITED, SIZES, TABLE } from './properties';
import type { Name, Style, Values, Variables } from './properties';
import { callOf, lengthOf, SPACES, split, wordsIn } from './values';
import { cannotDraw, type Element } from './xml';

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
