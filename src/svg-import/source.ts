// A file that is being read: its elements, their styles, and the references between them.
import type { Box } from '../geometry/plane';
import { STEPS, type Budget } from './budget';
import type { Declaration, StyleSheets } from './css';
import { outerStyle, type Style } from './properties';
import { computedStyle, declarationsOf } from './style';
import { refuseOutside, type Element, type XmlDocument } from './xml';

/** What an element gets from those around it, besides its style. */
export interface Scope {
  /** What its percentages are of. */
  readonly view: Box;
  /** Within a `<clipPath>`, where only outlines count. */
  readonly isClip?: boolean;
  /** The marked shape or the `<use>`, whose paints are `context-fill` and `context-stroke`. */
  readonly context?: Instance;
  /** The element that a `<use>` has copied. Selectors see nothing around it. */
  readonly copied?: Element;
}

/** One use of an element. An element that `<use>` repeats has another style each time. */
export interface Instance {
  readonly element: Element;
  readonly style: Style;
  readonly scope: Scope;
}

export class Source {
  private readonly declarations = new Map<Element, { copied?: Element; list: Declaration[] }>();
  private readonly styles = new Map<Element, Style>();

  /** `color` is the value of `currentColor` outside the root. */
  constructor(
    readonly xml: XmlDocument,
    readonly sheets: StyleSheets,
    readonly budget: Budget,
    private readonly color: string,
  ) {}

  /** The style of an element that inherits from `parent`. `copied` is as in its scope. */
  styleUnder(element: Element, parent: Style, copied?: Element): Style {
    this.budget.spend(STEPS.element, element.place);
    const known = this.declarations.get(element);
    const list =
      known && known.copied === copied
        ? known.list
        : declarationsOf(element, this.sheets.declarationsFor(element, copied));
    this.declarations.set(element, { copied, list });
    return computedStyle(list, parent, element.place, this.budget);
  }

  /** The style of an element where it stands in the file. */
  styleOf(element: Element | undefined): Style {
    if (!element) return outerStyle(this.color);
    const style =
      this.styles.get(element) ?? this.styleUnder(element, this.styleOf(element.parent));
    this.styles.set(element, style);
    return style;
  }

  /** An attribute that is to be parsed. An element may be used many times, so its length counts. */
  attribute({ attributes, place }: Element, name: string): string | undefined {
    const value = attributes.get(name);
    if (value) this.budget.spend(value.length * STEPS.character, place);
    return value;
  }

  /** The element that an address names, if there is one, and if it has one of `names`. */
  find(address: string | undefined, from: Element, ...names: string[]): Element | undefined {
    const url = address?.trim();
    if (!url) return undefined;
    if (!url.startsWith('#')) refuseOutside(from.place, url);
    const found = this.xml.ids.get(url.slice(1)) ?? this.xml.ids.get(decoded(url.slice(1)));
    return found && (names.length === 0 || names.includes(found.name)) ? found : undefined;
  }

  /** A gradient or a pattern, and then each that its `href` leads to, until one comes again. */
  templates(element: Element, ...names: string[]): Element[] {
    const chain = new Set<Element>();
    for (let it: Element | undefined = element; it && !chain.has(it);) {
      this.budget.spend(STEPS.element / 4, element.place);
      chain.add(it);
      it = this.find(this.attribute(it, 'href'), it, ...names);
    }
    return [...chain];
  }
}

function decoded(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}
