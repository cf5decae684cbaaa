// The style sheets of a file, and which of their declarations apply to an element.
import type { AttributeSelector, CssNode, List, PseudoClassSelector } from 'css-tree';
import { limit, show } from '../check/expect';
import type { Viewport } from '../geometry/plane';
import { cssParser } from '../lazy/parsers';
import { limitDepth, STEPS, type Budget } from './budget';
import { lengthOf, resolved, split, unquoted, urlOf, wordsIn } from './values';
import { cannotDraw, refuseOutside, textIn, type Element } from './xml';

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
/** States that no element of a picture is in, and parts that none has. */
const NEVER = /^(hover|active|focus(-\w+)?|visited|target|checked|disabled|before|after|host)$/;
/** The rules that change nothing in a still picture. */
const IDLE_RULES = /^(-\w+-)?(charset|namespace|keyframes|page|font-feature-values)$/;
/** What the media features are for a picture, other than its size. */
const MEDIA = new Map([
  ['prefers-color-scheme', 'light'],
  ['prefers-reduced-motion', 'no-preference'],
  ['prefers-contrast', 'no-preference'],
  ['forced-colors', 'none'],
]);

/** A name with its escapes undone. */
const unescaped = (name: string): string =>
  name.replace(/\\(?:([\da-f]{1,6})\s?|(.))/gis, (_, hex?: string, character?: string) =>
    hex ? String.fromCodePoint(Math.min(parseInt(hex, 16), 0x10ffff)) : (character as string),
  );

function declarationsIn(block: List<CssNode> | undefined, place: string): Declaration[] {
  const declarations: Declaration[] = [];
  block?.forEach((node) => {
    if (node.type === 'Rule' || node.type === 'Atrule') cannotDraw(place, 'a nested CSS rule');
    if (node.type !== 'Declaration' || node.value.type !== 'Raw') return;
    const name = node.property.startsWith('--') ? node.property : node.property.toLowerCase();
    const text = node.value.value;
    const value = text.includes('data:') ? text : text.replace(/\/\*.*?(\*\/|$)/gs, ' ');
    const origin = node.important ? 'important' : 'css';
    declarations.push({ name, value: unescaped(value).trim(), origin });
  });
  return declarations;
}

function attributeTest({ name, matcher, value, flags }: AttributeSelector): Test {
  const cased = (text: string): string => (flags === 'i' ? text.toLowerCase() : text);
  const wanted = cased(!value ? '' : value.type === 'String' ? value.value : unescaped(value.name));
  const key = name.name.replace(/^.*\|/, '');
  return ({ attributes }) => {
    const found = attributes.get(key);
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
  return (element, top) => {
    for (let other: Element | undefined = element; other !== top && (other = step(other));) {
      if (left(other, top)) return true;
      if ('>+'.includes(combinator)) break;
    }
    return false;
  };
}

/** Whether a browser meets the condition of a `@supports`. It does, unless another's prefix is asked for. */
function isSupported(condition: string, place: string): boolean {
  const [, not, declaration] = /^(not\s*)?\(\s*([\w-]+\s*:.*)\)$/is.exec(condition) ?? [];
  if (!declaration || /-webkit-|\)\s+(and|or)\s/i.test(declaration))
    cannotDraw(place, `the CSS rule ${show(`@supports ${condition}`)}`);
  return /-(moz|ms|o)-/.test(declaration) === Boolean(not);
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
    private readonly budget: Budget,
    private readonly size: Viewport,
  ) {
    for (const element of elements) {
      const { name, attributes, place } = element;
      if (!STYLE_ELEMENTS.has(name) || !/^(text\/css|)$/i.test(attributes.get('type') ?? ''))
        continue;
      if (!this.suitsMedia(attributes.get('media') ?? '', place)) continue;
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
      if (node.type === 'Rule' && node.prelude.type === 'SelectorList') {
        const declarations = declarationsIn(node.block.children, place);
        node.prelude.children.forEach((selector) => this.addRule(selector, declarations, place));
      }
      if (node.type !== 'Atrule') return;
      const name = node.name.toLowerCase();
      const prelude = node.prelude?.type === 'Raw' ? node.prelude.value.trim() : '';
      if (name === 'import') refuseOutside(place, urlOf(prelude) ?? unquoted(prelude));
      else if (name === 'font-face') this.addFont(node.block?.children, place);
      else if (name === 'media' || name === 'supports') {
        const holds =
          name === 'media' ? this.suitsMedia(prelude, place) : isSupported(prelude, place);
        if (holds) this.addRules(node.block?.children, place, depth + 1);
      } else if (!IDLE_RULES.test(name)) cannotDraw(place, `the CSS rule ${show(`@${name}`)}`);
    });
  }

  private addRule(node: CssNode, declarations: Declaration[], place: string): void {
    const last = node.type === 'Selector' ? node.children.last : null;
    let key = '*';
    if (last?.type === 'IdSelector') key = `#${unescaped(last.name)}`;
    else if (last?.type === 'ClassSelector') key = `.${unescaped(last.name)}`;
    else if (last?.type === 'TypeSelector') key = last.name.replace(/^.*\|/, '');
    if (!this.rules.has(key)) this.rules.set(key, []);
    this.rules.get(key)?.push({ ...this.selector(node, place), order: this.count++, declarations });
  }

  /** A font from outside the file is passed over. A text that needs it says so. */
  private addFont(block: List<CssNode> | undefined, place: string): void {
    const declarations = declarationsIn(block, place);
    const valueOf = (name: string): string =>
      declarations.findLast((it) => it.name === name)?.value ?? '';
    const uris = split(valueOf('src'), ', \n\t').map(urlOf);
    const uri = uris.find((it) => it?.startsWith('data:'));
    const family = unquoted(valueOf('font-family'));
    if (uri) this.fontFaces.push({ place, uri, family });
  }

  private suitsMedia(queries: string, place: string): boolean {
    const holds = (word: string): boolean => {
      if (!word.startsWith('(')) return ['all', 'screen', 'and', 'only', 'not'].includes(word);
      const [feature, value = ''] = split(word.slice(1, -1), ':');
      if (MEDIA.has(feature)) return MEDIA.get(feature) === value;
      const [, bound, side] = /^(min|max)-(width|height)$/.exec(feature) ?? [];
      if (!bound) cannotDraw(place, `the media query ${show(word)}`);
      const over = this.size[side as 'width' | 'height'] - resolved(lengthOf(value, 16) ?? NaN, 0);
      return bound === 'min' ? over >= 0 : over <= 0;
    };
    const list = split(queries.toLowerCase(), ',').map(wordsIn);
    return list.length === 0 || list.some((words) => words.every(holds) !== (words[0] === 'not'));
  }

  private classesOf(element: Element): ReadonlySet<string> {
    let classes = this.classes.get(element);
    if (!classes) {
      const text = element.attributes.get('class') ?? '';
      this.budget.spend(text.length * STEPS.character, element.place);
      this.classes.set(element, (classes = new Set(text.match(/\S+/g))));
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
        const matches = attributeTest(node);
        const test = (it: Element): boolean => {
          this.budget.spend((it.attributes.get(node.name.name)?.length ?? 0) / 20, place);
          return matches(it);
        };
        return { test, specificity: CLASS };
      }
      case 'TypeSelector': {
        const type = name.replace(/^.*\|/, '');
        if (type === '*') return { test: () => true, specificity: 0 };
        return { test: (it) => it.name === type, specificity: TYPE };
      }
      case 'PseudoClassSelector':
        return this.pseudoClass(node, place, outer);
      default:
        return { test: () => false, specificity: 0 };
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
    if (NEVER.test(name)) return { test: () => false, specificity: CLASS };
    const [, which, kind] = /^(first|last|only|nth|nth-last)-(child|of-type)$/.exec(name) ?? [];
    const nth = argument?.type === 'Nth' ? argument : undefined;
    if (!which || nth?.selector) cannotDraw(place, `the selector ${show(`:${name}`)}`);

    // The places that match are `step` × n + `first`, for n from 0 up.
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
