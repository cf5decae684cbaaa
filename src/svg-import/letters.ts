// The characters of a <text>, each with its style and with the position that the file gives it.
import { show } from '../check/expect';
import { charactersOf } from '../scene/characters';
import { STEPS } from './budget';
import type { Instance, Source } from './source';
import { lengthOf, resolved, SPACES, split } from './values';
import { cannotDraw } from './xml';

const POSITIONS = ['x', 'y', 'dx', 'dy', 'rotate'] as const;

/** A `<text>` or an element within it. */
export interface Span extends Instance {
  readonly parent: Span | undefined;
  /** The `<textPath>` that it is, or lies in. */
  readonly path: Instance | undefined;
}

export interface Letter extends Partial<Record<(typeof POSITIONS)[number], number | undefined>> {
  readonly text: string;
  readonly span: Span;
}

/** What a style may ask of text that is not drawn, by the value with which it asks nothing. */
const PLAIN = [
  ['writing-mode', /^(horizontal-tb|lr|rl)/],
  ['text-shadow', /^none$/],
  ['font-variant', /^(?!.*caps)/],
] as const;

function cased(text: string, transform: string): string {
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'lowercase') return text.toLowerCase();
  return transform === 'capitalize' ? text.replace(/(?<!\S)\S/gu, (it) => it.toUpperCase()) : text;
}

const keepsSpaces = (span: Span | undefined): boolean => {
  if (!span) return false;
  let { element } = span;
  while (element.parent && !element.attributes.has('xml:space')) element = element.parent;
  return (
    /^(pre(-wrap)?|break-spaces)$/.test(span.style['white-space']) ||
    element.attributes.get('xml:space') === 'preserve'
  );
};

/** Gives the letters of an element the positions in its attributes, unless one within it has. */
function position(
  letters: readonly Letter[],
  { element, style, scope }: Span,
  source: Source,
): void {
  for (const name of POSITIONS) {
    const whole = name.endsWith('x') ? scope.view.w : scope.view.h;
    const values = split(source.attribute(element, name) ?? '', `,${SPACES}`).map((it) =>
      resolved(lengthOf(it, style['font-size']) ?? 0, whole),
    );
    const rest = name === 'rotate' ? values.at(-1) : undefined;
    letters.forEach((letter, i) => (letter[name] ??= values.at(i) ?? rest));
  }
}

export function lettersOf(text: Instance, source: Source): Letter[] {
  const letters: Letter[] = [];

  function add(words: string, span: Span): void {
    const { element, style } = span;
    source.budget.spend(words.length * STEPS.character + STEPS.element, element.place);
    let spaced = cased(words, style['text-transform']).replace(/[\t\r\n]/g, ' ');
    if (!keepsSpaces(span)) {
      spaced = spaced.replace(/ +/g, ' ');
      if ((letters.at(-1)?.text ?? ' ') === ' ') spaced = spaced.replace(/^ /, '');
    }
    if (spaced === '') return;
    source.budget.spend(spaced.length * STEPS.letter, element.place);
    for (const [name, plain] of PLAIN) {
      if (!plain.test(style[name])) cannotDraw(element.place, show(`${name}: ${style[name]}`));
    }
    for (const character of charactersOf(spaced)) letters.push({ text: character, span });
  }

  function read(span: Span): void {
    const start = letters.length;
    for (const child of span.element.content) {
      if (typeof child === 'string') add(child, span);
      else if (/^(tspan|textPath|a)$/.test(child.name)) {
        const own = {
          element: child,
          style: source.styleUnder(child, span.style, text.scope.copied),
          scope: text.scope,
        };
        const path = child.name === 'textPath' ? own : span.path;
        if (own.style.display !== 'none') read({ ...own, parent: span, path });
      }
    }
    source.budget.spend((letters.length - start) * STEPS.match, span.element.place);
    if (span.element.name !== 'textPath') position(letters.slice(start), span, source);
  }

  read({ ...text, parent: undefined, path: undefined });
  const last = letters.at(-1);
  return last?.text === ' ' && !keepsSpaces(last.span) ? letters.slice(0, -1) : letters;
}
