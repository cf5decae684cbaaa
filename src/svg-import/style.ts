// The cascade: from an element's declarations and its parent's style to its own.
import { limit, show } from '../check/expect';
import { limitDepth, STEPS, type WorkBudget } from './budget';
import type { Declaration } from './css';
import { colorOf, INITIAL, NOT_INHERITED, SIZES, TABLE } from './properties';
import type { Name, Style, Variables } from './properties';
import { isBoxProperty, isInert, isMistake, isTextProperty } from './support';
import { callOf, SPACES, split, wordsIn } from './values';
import { cannotDraw, type Element } from './xml';

/** These are properties only in CSS. As attributes they mean something else, or nothing. */
const ONLY_CSS =
  /^(mix-blend-mode|isolation|background-color|border-radius|transform-box|mask-mode|text-transform|white-space)$/;
/** The attributes that are properties in a browser, and that we do not draw. */
const OTHER_ATTRIBUTES =
  /^(font-(stretch|variant|size-adjust)|text-decoration|writing-mode|unicode-bidi|baseline-shift)$/;
const CSS_WIDE = /^(inherit|initial|unset|revert(-layer)?)$/i;
/** The parts of `background` that matter only to an image. */
const IMAGE_PLACEMENT = /^(none|(no-)?repeat|scroll|fixed|center|left|top|\w+-box|auto|\/|\d.*)$/;

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };
type Longhand = [name: string, value: string];

function fontLonghands(value: string): Longhand[] {
  const names = ['font-style', 'font-weight', 'font-size', 'font-family'];
  if (CSS_WIDE.test(value)) return names.map((name) => [name, value]);
  const words = wordsIn(value);
  const at = words.findIndex((it) => /^[\d.]+[a-z%]/i.test(it) || SIZES.includes(it));
  const before = words.slice(0, at).filter((it) => it !== 'normal');
  const slant = before.find((it) => /^(italic|oblique)$/.test(it));
  const weight = before.find((it) => /^(bold|light|\d)/.test(it));
  if (at < 0 || before.some((it) => it !== slant && it !== weight)) return [['font', value]];
  const [size] = words[at].split('/');
  const afterSize = words.slice(at).join(' ').slice(size.length);
  const family = afterSize.replace(/^ ?\/ ?\S+/, '');
  const values = [slant ?? 'normal', weight ?? 'normal', size, family];
  return names.map((name, i) => [name, values[i]]);
}

/** The properties that a declaration sets, with their values. */
function longhands(name: string, value: string): Longhand[] {
  if (name === 'marker') return ['start', 'mid', 'end'].map((it) => [`marker-${it}`, value]);
  if (name === 'font') return fontLonghands(value);
  if (name !== 'background') return [[name === 'mask-image' ? 'mask' : name, value]];
  const words = wordsIn(value);
  return [
    ['background-color', words.find(colorOf) ?? 'transparent'],
    ['background-image', words.find((it) => !colorOf(it) && !IMAGE_PLACEMENT.test(it)) ?? 'none'],
  ];
}

/** What is declared for an element: its presentation attributes, and then `css`. */
export function declarationsOf(element: Element, css: readonly Declaration[]): Declaration[] {
  const { attributes, name: tag, parent } = element;
  const declarations: Declaration[] = [];
  attributes.forEach((value, name) => {
    if (TABLE.has(name) ? !ONLY_CSS.test(name) : OTHER_ATTRIBUTES.test(name))
      declarations.push({ name, value: value.trim(), origin: 'attribute' });
  });
  const applies = ({ name, origin }: Declaration): boolean => {
    // The size of the root is that of the picture.
    if (!parent) return !/^(x|y|width|height)$/.test(name);
    if (/^(x|y)$/.test(name) && /^(text|tspan)$/.test(tag)) return false;
    if (name === 'transform' && /Gradient$|^pattern$/.test(tag)) return origin !== 'attribute';
    return !isBoxProperty(name);
  };
  return declarations.concat(css).filter(applies);
}

/** Whether a property that we draw on other elements is one that we cannot draw on this one. */
function isMisplaced({ name: tag, parent }: Element, name: string, isAttribute: boolean): boolean {
  if (/^(width|height)$/.test(name)) return !isAttribute && /^(svg|symbol|use)$/.test(tag);
  if (/^(x|y)$/.test(name)) return !isAttribute && /^(svg|symbol)$/.test(tag);
  if (name === 'transform-origin') return /Gradient$|^pattern$/.test(tag);
  if (name === 'mix-blend-mode' && !parent) return true;
  if (!/^(filter|mask|clip-path|mix-blend-mode)$/.test(name)) return false;
  return tag === 'tspan' || (tag === 'a' && /^(text|tspan)$/.test(parent?.name ?? ''));
}

const MAX_VALUE = 100_000;
const INHERITS = /^(inherit|unset|revert)$/;

/** Replaces each `var()`. Undefined if a variable has no value and no fallback. */
function substituted(
  text: string,
  variables: Variables | undefined,
  spend: (length: number, depth: number) => void,
  open: readonly string[] = [],
): string | undefined {
  let [done, rest] = ['', text];
  for (;;) {
    spend(done.length + rest.length, open.length);
    const start = rest.search(/\bvar\(/i);
    if (start < 0) return done + rest;
    const [call] = split(rest.slice(start), `,)/${SPACES}`);
    const [, name = '', fallback] = /^([^\s,]*)\s*(?:,(.*))?$/s.exec(callOf(call)?.[1] ?? '') ?? [];
    let scope = variables;
    while (scope && INHERITS.test(scope.own.get(name) ?? 'inherit')) scope = scope.outer;
    // A variable that is already open is in a cycle.
    const own = open.includes(name) ? 'initial' : (scope?.own.get(name) ?? 'initial');
    let value = own === 'initial' ? undefined : substituted(own, scope, spend, [...open, name]);
    if (fallback !== undefined) value ??= substituted(fallback, variables, spend, [...open, '']);
    if (value === undefined) return undefined;
    done += rest.slice(0, start) + value.trim();
    rest = rest.slice(start + call.length);
  }
}

const setsFontSize = ({ name }: Declaration): boolean => name === 'font-size' || name === 'font';

/** An element's style, from its declarations in the order of the cascade and its parent's style. */
export function computedStyle(
  element: Element,
  declarations: readonly Declaration[],
  parent: Style,
  budget: WorkBudget,
): Style {
  const { place } = element;
  const style: Record<string, unknown> & Mutable<Style> = { ...parent };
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

  /** Undefined if the value is invalid, or one that we do not draw. */
  function read(name: Name, value: string, isAttribute: boolean): unknown {
    const property = TABLE.get(name);
    if (CSS_WIDE.test(value)) {
      const inherits = property?.inherits ? !/initial/i.test(value) : /inherit/i.test(value);
      return inherits ? parent[name] : INITIAL[name];
    }
    if (name === 'color' && colorOf(value) === 'currentcolor') return parent.color;
    if (/\drem\b/.test(value) && (parent.rootFontSize ?? 16) !== 16) return undefined;
    const { 'font-size': fontSize } = name === 'font-size' ? parent : style;
    const context = { fontSize, fontWeight: parent['font-weight'], isAttribute };
    const result = property?.read(value, context);
    return result !== INITIAL[name] && isMisplaced(element, name, isAttribute) ? undefined : result;
  }

  function set(name: string, value: string, isAttribute: boolean, hasVariable: boolean): void {
    if (!TABLE.has(name)) {
      if (isInert(name, value)) refused.delete(name);
      else refused.set(name, value);
      return;
    }
    const result = read(name as Name, value, isAttribute);
    if (result !== undefined) {
      style[name] = result;
      refused.delete(name);
    } else if (!isMistake(value)) refused.set(name, value);
    // An earlier declaration survives a mistake, unless the mistake is in a variable.
    else if (hasVariable) set(name, 'unset', false, false);
  }

  function spend(length: number, depth: number): void {
    limitDepth(depth, place);
    limit(length, place, MAX_VALUE, 'characters in a value');
    budget.spend(length * STEPS.character + depth * STEPS.match, place);
  }

  function apply({ name, value, origin }: Declaration): void {
    if (name.startsWith('--')) return;
    budget.spend(value.length * STEPS.character + STEPS.match, place);
    const hasVariable = /var\(/i.test(value);
    const text = hasVariable ? substituted(value, style.variables, spend) : value;
    for (const [key, part] of longhands(name, text?.trim() ?? 'unset'))
      set(key, part, origin === 'attribute', hasVariable);
  }

  // Lengths in ems need the font's size first.
  for (const it of declarations) if (setsFontSize(it)) apply(it);
  for (const it of declarations) apply(it);
  if (!element.parent) style.rootFontSize = style['font-size'];
  // Chromium shows the root of an image even with `display: none`.
  else if (style.display === 'none') return style;
  for (const [name, value] of refused) {
    const declaration = show(`${name}: ${value}`);
    if (isTextProperty(name)) style.unsupportedForText ??= declaration;
    else if (isBoxProperty(name)) style.unsupportedForRoot ??= declaration;
    else cannotDraw(place, declaration);
  }
  return style;
}

/** A colour of a style, with `currentcolor` resolved. */
export const usedColor = (color: string, style: Style): string =>
  color === 'currentcolor' ? style.color : color;
