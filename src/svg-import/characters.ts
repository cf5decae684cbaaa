// The characters of a <text>, each with its style and with the position that the file gives it.
import { charactersOf } from '../scene/characters';
import { STEPS } from './budget';
import type { Instance, Source } from './source';
import { checkSkipped, passesConditions } from './support';
import { lengthOf, resolved, SPACES, split } from './values';
import { cannotDraw } from './xml';

const POSITIONS = ['x', 'y', 'dx', 'dy', 'rotate'] as const;

/** A `<text>` or an element within it. */
export interface Span extends Instance {
  readonly parent: Span | undefined;
}

export interface Character extends Partial<Record<(typeof POSITIONS)[number], number | undefined>> {
  readonly text: string;
  readonly span: Span;
}

function cased(text: string, transform: string): string {
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'lowercase') return text.toLowerCase();
  return transform === 'capitalize' ? text.replace(/(?<!\S)\S/gu, (it) => it.toUpperCase()) : text;
}

function keepsSpaces({ element, style }: Span): boolean {
  let holder = element;
  while (holder.parent && !holder.attributes.has('xml:space')) holder = holder.parent;
  const isPreformatted = /^(pre(-wrap)?|break-spaces)$/.test(style['white-space']);
  return isPreformatted || holder.attributes.get('xml:space') === 'preserve';
}

/** Gives the characters of an element the positions in its attributes, unless one within it has. */
function position(characters: readonly Character[], span: Span, source: Source): void {
  const { element, style, scope } = span;
  for (const name of POSITIONS) {
    const whole = name.endsWith('x') ? scope.view.w : scope.view.h;
    const values = split(source.attribute(element, name) ?? '', `,${SPACES}`).map((it) =>
      resolved(lengthOf(it, style['font-size']) ?? 0, whole),
    );
    const rest = name === 'rotate' ? values.at(-1) : undefined;
    characters.forEach((it, i) => {
      it[name] ??= values.at(i) ?? rest;
    });
  }
}

export function charactersIn(text: Instance, source: Source): Character[] {
  const characters: Character[] = [];

  function add(words: string, span: Span): void {
    const { element, style } = span;
    source.budget.spend(words.length * STEPS.character + STEPS.element, element.place);
    let spaced = cased(words, style['text-transform']).replace(/[\t\r\n]/g, ' ');
    if (!keepsSpaces(span)) {
      spaced = spaced.replace(/ +/g, ' ');
      if ((characters.at(-1)?.text ?? ' ') === ' ') spaced = spaced.replace(/^ /, '');
    }
    if (spaced === '') return;
    source.budget.spend(spaced.length * STEPS.shaping, element.place);
    if (style.unsupportedForText) cannotDraw(element.place, style.unsupportedForText);
    for (const it of charactersOf(spaced)) characters.push({ text: it, span });
  }

  function read(span: Span): void {
    const start = characters.length;
    const { element, parent } = span;
    if (parent && element.attributes.has('textLength'))
      cannotDraw(element.place, 'textLength here');
    for (const child of element.content) {
      if (typeof child === 'string') add(child, span);
      else if (!/^(tspan|a)$/.test(child.name)) checkSkipped(child);
      else if (passesConditions(child)) {
        const style = source.styleUnder(child, span.style, text.scope.copied);
        if (style.display !== 'none') read({ ...span, element: child, style, parent: span });
      }
    }
    source.budget.spend((characters.length - start) * STEPS.match, element.place);
    if (element.name !== 'a') position(characters.slice(start), span, source);
  }

  read({ ...text, parent: undefined });
  const last = characters.at(-1);
  return last?.text === ' ' && !keepsSpaces(last.span) ? characters.slice(0, -1) : characters;
}
