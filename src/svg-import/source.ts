// A file that is being read: its elements, their styles, and the references between them.
import type { Box } from '../geometry/plane';
import { STEPS, type WorkBudget } from './budget';
import type { Declaration, StyleSheets } from './css';
import { outerStyle, type Style } from './properties';
import { computedStyle, declarationsOf } from './style';
import { checkAttributes, isLastingAnimation } from './support';
import type { Node } from './tree';
import { cannotDraw, refuseOutside, type Element, type XmlDocument } from './xml';

/** What an element gets from its ancestors, besides its style. */
export interface Scope {
  /** The view box, to which its percentages refer. */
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

/** What a paint needs of the builder, since a pattern may hold any elements. */
export interface Builder {
  readonly source: Source;
  /** What the children of a pattern, a marker or a mask draw. Undefined in a cycle. */
  content(element: Element, scope: Scope): Node[] | undefined;
}

export class Source {
  private readonly declarations = new Map<Element, { copied?: Element; list: Declaration[] }>();
  private readonly styles = new Map<Element, Style>();
  /** The SMIL animations that change the picture for good, by the element that they change. */
  private readonly animations = new Map<Element | undefined, Element>();

  /** `color` is the value of `currentColor` outside the root. */
  constructor(
    readonly xml: XmlDocument,
    readonly sheets: StyleSheets,
    readonly budget: WorkBudget,
    private readonly color: string,
  ) {
    for (const it of xml.elements) {
      if (!isLastingAnimation(it, budget)) continue;
      const href = it.attributes.get('href');
      this.animations.set(href ? this.find(href, it) : it.parent, it);
    }
  }

  /** The style of an element that inherits from `parent`. `copied` is as in its scope. */
  styleUnder(element: Element, parent: Style, copied?: Element): Style {
    this.budget.spend(STEPS.element, element.place);
    const animation = this.animations.get(element);
    if (animation) cannotDraw(animation.place, 'an animation that loops or leaves a change');
    let known = this.declarations.get(element);
    if (!known) checkAttributes(element, this.budget);
    if (!known || known.copied !== copied) {
      const list = declarationsOf(element, this.sheets.declarationsFor(element, copied));
      known = { copied, list };
      this.declarations.set(element, known);
    }
    return computedStyle(element, known.list, parent, this.budget);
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

  /** A gradient or a pattern, and then the templates that its `href` leads to. A cycle ends the chain. */
  templates(element: Element, ...names: string[]): Element[] {
    const chain = new Set<Element>();
    let next: Element | undefined = element;
    while (next && !chain.has(next)) {
      this.budget.spend(STEPS.element / 4, element.place);
      if (this.styleOf(next).display === 'none') cannotDraw(next.place, '"display: none"');
      chain.add(next);
      next = this.find(this.attribute(next, 'href'), next, ...names);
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
