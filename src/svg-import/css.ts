// The style sheets of a file, and which of their declarations apply to an element.
import type { AttributeSelector, CssNode, List, PseudoClassSelector } from 'css-tree';
import { limit, show } from '../check/expect';
import type { Viewport } from '../geometry/plane';
import { cssParser } from '../lazy/parsers';
import { limitDepth, STEPS, type WorkBudget } from './budget';
import { colorOf, lacksUnit } from './properties';
import { lengthOf, split, unquoted, urlOf, wordsIn } from './values';
import { cannotDraw, refuseOutside, SVG, textIn, type Element } from './xml';

export interface Declaration {
  readonly name: string;
  readonly value: string;
  readonly origin: 'attribute' | 'css' | 'important';
}

/** A font that the file holds, as a `data:` URI. */
export interface FontFace {
  readonly place: string;
  readonly uri: string;
  readonly family: string;
}

/** `top` is the root of the copy that a `<use>` has made, if the element lies in one. */
type Test = (element: Element, top?: Element) => boolean;

interface Selector {
  readonly test: Test;
  readonly specificity: number;
}

interface Rule extends Selector {
  readonly order: number;
  readonly declarations: readonly Declaration[];
}

const [ID, CLASS, TYPE] = [1e6, 1e3, 1];
const STYLE_ELEMENTS = new Set(['style', '{http://www.w3.org/1999/xhtml}style']);
const MAX_SELECTOR_PARTS = 256;
/** States that no element of a picture is in, and pseudo-elements that SVG does not have. */
const NEVER =
  /^(hover|active|focus(-within|-visible)?|visited|target|checked|disabled|host|before|after|selection)$/;
const NO_MATCH: Selector = { test: () => false, specificity: CLASS };
/** The rules that change nothing by themselves. */
const IGNORED_RULES = /^(-\w+-)?(charset|keyframes|page|font-feature-values)$/;
const FONT_DESCRIPTORS = /^(src|unicode-range|font-(family|weight|style|stretch|display))$/;
/** What the media features are for a picture, other than its size. */
const MEDIA = new Map([
  ['prefers-color-scheme', 'light'],
  ['prefers-reduced-motion', 'no-preference'],
  ['prefers-contrast', 'no-preference'],
  ['forced-colors', 'none'],
]);

/** A style sheet must give these a unit, though a `style` attribute need not. */
const hasNeededUnit = ({ name, value }: Declaration): boolean =>
  !(/^(width|height|font-size|(letter|word)-spacing)$/.test(name) && lacksUnit(value));

/** A name with its escapes undone. */
const unescaped = (name: string): string =>
  name.replace(/\\(?:([\da-f]{1,6})\s?|(.))/gis, (_, hex?: string, character?: string) =>
    hex ? String.fromCodePoint(Math.min(parseInt(hex, 16), 0x10ffff)) : (character as string),
  );

function declarationsIn(block: List<CssNode> | undefined, place: string): Declaration[] {
  const declarations: Declaration[] = [];
  block?.forEach((node) => {
    if (node.type === 'Rule' || node.type === 'Atrule') cannotDraw(place, 'a nested CSS rule');
    // The parser takes most nested rules for mistakes or for values.
    const raw = node.type === 'Declaration' ? node.value : node;
    const text = raw.type === 'Raw' ? raw.value : '';
    if (/^[^"']*\{/.test(text) || (raw === node && text.includes('{')))
      cannotDraw(place, 'a nested CSS rule');
    // A browser drops a mistake, such as a `!` before any other word than `important`.
    if (node.type !== 'Declaration') return;
    if (typeof node.important === 'string' && !/^important$/i.test(node.important)) return;
    const property = unescaped(node.property);
    const name = property.startsWith('--')
      ? property
      : property.toLowerCase().replace(/^-webkit-/, '');
    const value = text.includes('data:') ? text : text.replace(/\/\*.*?(\*\/|$)/gs, ' ');
    const origin = node.important ? 'important' : 'css';
    declarations.push({ name, value: unescaped(value).trim(), origin });
  });
  return declarations;
}

function attributeTest({ name, matcher, value, flags }: AttributeSelector): Test {
  const cased = (text: string): string => (flags === 'i' ? text.toLowerCase() : text);
  const wanted = cased(!value ? '' : value.type === 'String' ? value.value : unescaped(value.name));
  return ({ attributes }) => {
    const found = attributes.get(name.name);
    if (found === undefined || !matcher) return found !== undefined;
    const text = cased(found);
    if (matcher === '=') return text === wanted;
    if (matcher === '|=') return text === wanted || text.startsWith(`${wanted}-`);
    if (matcher === '~=') return wordsIn(text).includes(wanted);
    if (wanted === '') return false;
    if (matcher === '^=') return text.startsWith(wanted);
    return matcher === '$=' ? text.endsWith(wanted) : text.includes(wanted);
  };
}

const previous = ({ parent, index }: Element): Element | undefined => parent?.children[index - 1];

/** Joins a test of an element to a test of the one that a combinator leads to. */
function combined(left: Test, combinator: string): Test {
  const step = '+~'.includes(combinator) ? previous : (it: Element) => it.parent;
  const isAdjacent = '>+'.includes(combinator);
  return (element, top) => {
    let other: Element | undefined = element;
    while (other !== top) {
      other = step(other);
      if (!other) return false;
      if (left(other, top)) return true;
      if (isAdjacent) return false;
    }
    return false;
  };
}

/** Whether Chromium meets the condition of a `@supports`. Only colours and prefixes are known. */
function isSupported(condition: string, place: string): boolean {
  const [, not, name, value] = /^(not\s+)?\(\s*([\w-]+)\s*:(.*)\)$/is.exec(condition) ?? [];
  if (/^(color|fill|stroke)$/.test(name) && colorOf(value.trim())) return !not;
  if (/^-(moz|ms|o)-/.test(name) && !value.includes(')')) return Boolean(not);
  return cannotDraw(place, `the CSS rule ${show(`@supports ${condition}`)}`);
}

export class StyleSheets {
  readonly fontFaces: FontFace[] = [];
  /** The rules, by the id, the class or the name that their selector ends in, or else by `*`. */
  private readonly rules = new Map<string, Rule[]>();
  private readonly classes = new Map<Element, ReadonlySet<string>>();
  private readonly inlineStyles = new Map<string, Declaration[]>();
  private count = 0;

  /** `size` is what media queries ask about. */
  constructor(
    elements: readonly Element[],
    private readonly budget: WorkBudget,
    private readonly size: Viewport,
  ) {
    for (const element of elements) {
      const { name, attributes, place } = element;
      if (!STYLE_ELEMENTS.has(name) || !/^(text\/css|)$/i.test(attributes.get('type') ?? ''))
        continue;
      if (!this.matchesMedia(attributes.get('media') ?? '', place)) continue;
      this.addRules(this.parse(textIn(element), 'stylesheet', place), place);
    }
  }

  /** What CSS declares for an element, from the weakest declaration to the strongest. */
  declarationsFor(element: Element, top?: Element): Declaration[] {
    const { attributes, name, place } = element;
    const inline = attributes.get('style');
    if (this.count === 0 && !inline) return [];
    const classes = Array.from(this.classesOf(element), (it) => `.${it}`);
    const all = ['*', name, `#${attributes.get('id') ?? ''}`, ...classes]
      .flatMap((key) => this.rules.get(key) ?? [])
      .filter((rule) => rule.test(element, top))
      .sort((a, b) => a.specificity - b.specificity || a.order - b.order)
      .flatMap(({ declarations }) => {
        this.budget.spend(declarations.length * STEPS.match, place);
        return declarations;
      })
      .concat(inline ? this.inlineStyle(inline, place) : []);
    const important = all.filter((it) => it.origin === 'important');
    return all.filter((it) => it.origin !== 'important').concat(important);
  }

  /** Exports repeat one `style` attribute on thousands of elements, so each text is parsed once. */
  private inlineStyle(css: string, place: string): Declaration[] {
    const declarations =
      this.inlineStyles.get(css) ??
      declarationsIn(this.parse(css, 'declarationList', place), place);
    this.inlineStyles.set(css, declarations);
    this.budget.spend(declarations.length * STEPS.match, place);
    return declarations;
  }

  private parse(css: string, context: string, place: string): List<CssNode> | undefined {
    // An embedded font is one long word, which takes next to no time.
    this.budget.spend(css.replace(/base64,[\w+/]*/g, '').length * STEPS.character, place);
    const onParseError = (): void => this.budget.spend(STEPS.element, place);
    const options = { context, parseValue: false, parseAtrulePrelude: false, onParseError };
    const node = cssParser()(css, options);
    return 'children' in node ? (node.children ?? undefined) : undefined;
  }

  private addRules(nodes: List<CssNode> | undefined, place: string, depth = 0): void {
    limitDepth(depth, place);
    nodes?.forEach((node) => {
      if (node.type === 'Rule') {
        const { prelude, block } = node;
        if (prelude.type === 'Raw') return cannotDraw(place, `the selector ${show(prelude.value)}`);
        const declarations = declarationsIn(block.children, place).filter(hasNeededUnit);
        prelude.children.forEach((selector) => this.addRule(selector, declarations, place));
      }
      if (node.type !== 'Atrule') return;
      const name = node.name.toLowerCase();
      const prelude = node.prelude?.type === 'Raw' ? node.prelude.value.trim() : '';
      if (name === 'import') refuseOutside(place, urlOf(prelude) ?? unquoted(prelude));
      else if (name === 'font-face') this.addFont(node.block?.children, place);
      else if (name === 'media' || name === 'supports') {
        const holds =
          name === 'media' ? this.matchesMedia(prelude, place) : isSupported(prelude, place);
        if (holds) this.addRules(node.block?.children, place, depth + 1);
      } else if (!IGNORED_RULES.test(name) && !(name === 'namespace' && prelude.includes(SVG)))
        cannotDraw(place, `the CSS rule ${show(`@${name}`)}`);
    });
  }

  private addRule(node: CssNode, declarations: Declaration[], place: string): void {
    const last = node.type === 'Selector' ? node.children.last : null;
    let key = '*';
    if (last?.type === 'IdSelector') key = `#${unescaped(last.name)}`;
    else if (last?.type === 'ClassSelector') key = `.${unescaped(last.name)}`;
    else if (last?.type === 'TypeSelector') key = unescaped(last.name);
    const rules = this.rules.get(key) ?? [];
    this.rules.set(key, rules);
    rules.push({ ...this.selector(node, place), order: this.count++, declarations });
  }

  /** A font from outside the file is ignored here. A text that needs it is refused. */
  private addFont(block: List<CssNode> | undefined, place: string): void {
    const declarations = declarationsIn(block, place);
    const valueOf = (name: string): string =>
      declarations.findLast((it) => it.name === name)?.value ?? '';
    const uris = split(valueOf('src'), ', \n\t').map(urlOf);
    const uri = uris.find((it) => it?.startsWith('data:'));
    const family = unquoted(valueOf('font-family'));
    if (!uri) return;
    for (const { name, value } of declarations)
      if (!FONT_DESCRIPTORS.test(name) && value !== 'normal') cannotDraw(place, show(name));
    this.fontFaces.push({ place, uri, family });
  }

  private matchesMedia(queries: string, place: string): boolean {
    const holds = (word: string): boolean => {
      if (/^(all|screen|and|only|not|print|speech)$/.test(word)) return !/print|speech/.test(word);
      const [feature = '', value = ''] = word.startsWith('(') ? split(word.slice(1, -1), ':') : [];
      if (MEDIA.has(feature) && value) return MEDIA.get(feature) === value;
      const [, bound, side] = /^(min|max)-(width|height)$/.exec(feature) ?? [];
      const length = lengthOf(value, 16);
      if (!bound || typeof length !== 'number' || lacksUnit(value))
        return cannotDraw(place, `the media query ${show(queries)}`);
      const actual = this.size[side as 'width' | 'height'];
      return bound === 'min' ? actual >= length : actual <= length;
    };
    const list = split(queries.toLowerCase(), ',').map(wordsIn);
    return list.length === 0 || list.some((words) => words.every(holds) !== (words[0] === 'not'));
  }

  private classesOf(element: Element): ReadonlySet<string> {
    let classes = this.classes.get(element);
    if (!classes) {
      const text = element.attributes.get('class') ?? '';
      this.budget.spend(text.length * STEPS.character, element.place);
      classes = new Set(text.match(/\S+/g));
      this.classes.set(element, classes);
    }
    return classes;
  }

  /** `outer` counts the parts of the selectors that it lies in. */
  private selector(node: CssNode, place: string, outer = 0): Selector {
    const parts = node.type === 'Selector' ? node.children.toArray() : [];
    limit(outer + parts.length, place, MAX_SELECTOR_PARTS, 'parts in a selector');
    let test: Test = () => true;
    let specificity = 0;
    for (const part of parts) {
      const before = test;
      if (part.type === 'Combinator') {
        const isInside = part !== parts[0] && part !== parts.at(-1);
        if (!isInside || !/^[ >+~]$/.test(part.name))
          cannotDraw(place, `a selector with ${show(part.name)} in that place`);
        test = combined(before, part.name);
        continue;
      }
      const simple = this.simpleSelector(part, place, outer + parts.length);
      specificity += simple.specificity;
      test = (element, top) => {
        this.budget.spend(STEPS.match, place);
        return simple.test(element, top) && before(element, top);
      };
    }
    return { test, specificity };
  }

  private simpleSelector(node: CssNode, place: string, outer: number): Selector {
    const name = 'name' in node && typeof node.name === 'string' ? unescaped(node.name) : '';
    switch (node.type) {
      case 'IdSelector':
        return { test: (it) => it.attributes.get('id') === name, specificity: ID };
      case 'ClassSelector':
        return { test: (it) => this.classesOf(it).has(name), specificity: CLASS };
      case 'AttributeSelector': {
        // `xlink:href` and `href` are one attribute here.
        if (/\||^href$/.test(node.name.name))
          cannotDraw(place, `the selector ${show(`[${node.name.name}]`)}`);
        const matches = attributeTest(node);
        const test = (it: Element): boolean => {
          this.budget.spend((it.attributes.get(node.name.name)?.length ?? 0) / 20, place);
          return matches(it);
        };
        return { test, specificity: CLASS };
      }
      case 'TypeSelector':
        if (name.includes('|')) cannotDraw(place, `the selector ${show(name)}`);
        if (name === '*') return { test: () => true, specificity: 0 };
        return { test: (it) => it.name === name, specificity: TYPE };
      case 'PseudoClassSelector':
        return this.pseudoClass(node, place, outer);
      case 'PseudoElementSelector':
        return NEVER.test(name) ? NO_MATCH : cannotDraw(place, `the selector ${show(`::${name}`)}`);
      default:
        return cannotDraw(place, 'a selector with "&" or a percentage');
    }
  }

  private pseudoClass(node: PseudoClassSelector, place: string, outer: number): Selector {
    const [name, argument] = [node.name.toLowerCase(), node.children?.first];
    if (/^(is|where|not)$/.test(name) && argument?.type === 'SelectorList') {
      const list = argument.children.toArray().map((it) => this.selector(it, place, outer));
      const specificity = list.reduce((most, it) => Math.max(most, it.specificity), 0);
      return {
        test: (element, top) => list.some((it) => it.test(element, top)) !== (name === 'not'),
        specificity: name === 'where' ? 0 : specificity,
      };
    }
    if (name === 'root') return { test: (it) => !it.parent, specificity: CLASS };
    if (NEVER.test(name)) return NO_MATCH;
    const [, which, kind] = /^(first|last|only|nth|nth-last)-(child|of-type)$/.exec(name) ?? [];
    const nth = argument?.type === 'Nth' ? argument : undefined;
    if (!which || nth?.selector) cannotDraw(place, `the selector ${show(`:${name}`)}`);

    // The positions that match are `step` × n + `first`, for n from 0 up.
    let [step, first] = [0, 1];
    if (nth?.nth.type === 'AnPlusB') [step, first] = [Number(nth.nth.a), Number(nth.nth.b)];
    else if (nth) [step, first] = [2, nth.nth.name.toLowerCase() === 'odd' ? 1 : 0];
    const test = (element: Element): boolean => {
      let [siblings, index] = [element.parent?.children ?? [element], element.index];
      if (kind === 'of-type') {
        this.budget.spend((siblings.length * STEPS.match) / 4, place);
        siblings = siblings.filter((it) => it.name === element.name);
        index = siblings.indexOf(element);
      }
      if (which === 'only') return siblings.length === 1;
      const past = (which.endsWith('last') ? siblings.length - index : index + 1) - first;
      return past === 0 || (past % step === 0 && past / step > 0);
    };
    return { test, specificity: CLASS };
  }
}
