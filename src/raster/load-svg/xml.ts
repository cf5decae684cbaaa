// An SVG file as a tree, and back. resvg is given only what is written from the tree, so it cannot
// see anything that was not checked.
import { SaxesParser, type SaxesTagNS } from 'saxes';
import { fail, limit, printable, show } from '../../check/expect';
import { MAX_FILE_BYTES } from '../../check/limits';

export const SVG = 'http://www.w3.org/2000/svg';
const XLINK = 'http://www.w3.org/1999/xlink';
const MAX_DEPTH = 256;
/** resvg refuses more. */
export const MAX_ELEMENTS = 1_000_000;

export interface Element {
  /** Without its prefix. */
  readonly name: string;
  readonly namespace: string;
  /** The line of the file on which its tag ends. */
  readonly line: number;
  /** SVG's own attributes. `xlink:href` is `href` here, and those of editors are left out. */
  readonly attributes: Map<string, string>;
  children: (Element | string)[];
}

export const placeOf = ({ name, line }: Element): string =>
  `svg line ${line}, <${printable(name)}>`;

export const elementsIn = ({ children }: Element): Element[] =>
  children.filter((child) => typeof child !== 'string');

export const everyElement = (element: Element): Element[] => [
  element,
  ...elementsIn(element).flatMap(everyElement),
];

/** The `href` by which other elements refer to this one. */
export const linkTo = ({ attributes }: Element): string => `#${attributes.get('id') ?? ''}`;

export const textIn = ({ children }: Element): string =>
  children.map((child) => (typeof child === 'string' ? child : textIn(child))).join('');

export const refuseOutside = (place: string, reference: string): never =>
  fail(place, `${show(reference)} is outside the file, and is never read: embed it, or remove it`);

function attributesOf(tag: SaxesTagNS): Map<string, string> {
  const attributes = new Map<string, string>();
  for (const { name, local, uri, value } of Object.values(tag.attributes)) {
    if (uri === '' || name === 'xml:space') attributes.set(name, value);
    else if (local === 'href' && !('href' in tag.attributes)) attributes.set('href', value);
  }
  return attributes;
}

/** The entities that a DOCTYPE declares. Illustrator names its namespaces so. */
function entitiesOf(doctype: string): [name: string, value: string][] {
  const outside = /<!ENTITY[^"'<]*\s(?:SYSTEM|PUBLIC)\s+([^<>]*)/.exec(doctype);
  if (outside) refuseOutside('svg DOCTYPE', outside[1].replace(/["']/g, ''));
  return Array.from(
    doctype.matchAll(/<!ENTITY\s+([^\s<]+)\s+(?:"([^"]*)"|'([^']*)')/g),
    (found) => {
      const value = found[2] ?? found[3];
      if (/[<&]/.test(value))
        fail('svg DOCTYPE', `the entity ${show(found[1])} holds markup: write it out`);
      return [found[1], value];
    },
  );
}

/** Reads well-formed XML. Markup that was copied from a page may leave out the usual namespaces. */
export function parseXml(text: string): Element {
  const parser = new SaxesParser({ xmlns: true, additionalNamespaces: { '': SVG, xlink: XLINK } });
  // XML allows nothing before its declaration, but people's files have blank lines there.
  const trimmed = text.trimStart();
  const skipped = text.slice(0, text.length - trimmed.length).split('\n').length - 1;
  const here = (): string => `svg line ${parser.line + skipped}`;
  const document: Element = {
    name: '',
    namespace: '',
    line: 0,
    attributes: new Map(),
    children: [],
  };
  const open = [document];
  let count = 0;
  const add = (child: Element | string): unknown => open[open.length - 1].children.push(child);

  parser.on('error', ({ message }) =>
    fail(
      here(),
      `this is not well-formed XML: ${printable(message.replace(/^\d+:\d+: /, '').slice(0, 100))}`,
    ),
  );
  parser.on('doctype', (doctype) => {
    const entities = entitiesOf(doctype);
    const longest = entities.reduce((most, [, value]) => Math.max(most, value.length), 0);
    const uses = text.length - text.replaceAll('&', '').length;
    limit(longest * uses, 'svg DOCTYPE', MAX_FILE_BYTES, 'characters of entities');
    for (const [name, value] of entities) parser.ENTITIES[name] = value;
  });
  parser.on('processinginstruction', ({ target, body }) => {
    if (target === 'xml-stylesheet')
      refuseOutside(here(), /href\s*=\s*["']([^"']*)/.exec(body)?.[1] ?? body);
  });
  parser.on('opentag', (tag) => {
    limit(open.length, here(), MAX_DEPTH, 'levels of nesting');
    limit(++count, 'svg', MAX_ELEMENTS, 'elements');
    const line = parser.line + skipped;
    const element = {
      name: tag.local,
      namespace: tag.uri,
      line,
      attributes: attributesOf(tag),
      children: [],
    };
    add(element);
    open.push(element);
  });
  parser.on('closetag', () => void open.pop());
  parser.on('text', add);
  parser.on('cdata', add);
  parser.write(trimmed).close();
  return elementsIn(document)[0];
}

const escaped = (text: string): string => text.replace(/[&<>"]/g, (it) => `&#${it.charCodeAt(0)};`);

export function writeXml({ name, attributes, children }: Element): string {
  const pairs = Array.from(attributes, ([key, value]) => ` ${key}="${escaped(value)}"`);
  const content = children.map((it) => (typeof it === 'string' ? escaped(it) : writeXml(it)));
  return `<${name}${pairs.join('')}>${content.join('')}</${name}>`;
}
