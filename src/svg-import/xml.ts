// The bytes or the text of an SVG file as a tree of elements.
import type { SaxesTagNS } from 'saxes';
import { fail, limit, printable, show } from '../check/expect';
import { xmlParser } from '../lazy/parsers';
import { limitDepth, MAX_LENGTH, STEPS, type WorkBudget } from './budget';

export const SVG = 'http://www.w3.org/2000/svg';
const XLINK = 'http://www.w3.org/1999/xlink';
const XINCLUDE = 'http://www.w3.org/2001/XInclude';
/** No real element has more. The XML parser takes seconds over a million. */
const MAX_ATTRIBUTES = 1000;

export interface Element {
  /** An SVG element's name has no prefix. That of any other starts with its namespace, in braces. */
  readonly name: string;
  /** What a message calls it: its name, and the line on which its tag starts. */
  readonly place: string;
  /** SVG's own attributes. `xlink:href` is `href` here, and those of editors are left out. */
  readonly attributes: ReadonlyMap<string, string>;
  readonly parent: Element | undefined;
  /** Its position among the `children` of its parent. */
  readonly index: number;
  readonly children: Element[];
  /** Its children, with the text between them. */
  readonly content: (Element | string)[];
}

export interface XmlDocument {
  readonly root: Element;
  readonly elements: readonly Element[];
  /** Of several elements with one id, the first counts. */
  readonly ids: ReadonlyMap<string, Element>;
}

export const textIn = ({ content }: Element): string =>
  content.map((it) => (typeof it === 'string' ? it : textIn(it))).join('');

export const refuseOutside = (place: string, reference: string): never =>
  fail(place, `${show(reference)} is outside the file, and is never read: embed it, or remove it`);

/** Refuses what a browser would draw, and we cannot. */
export const cannotDraw = (place: string, what: string, advice?: string): never =>
  fail(place, `${what} cannot be drawn${advice ? `: ${advice}` : ''}`, 'UNSUPPORTED_FORMAT');

function decodeText(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (/^(\x89PNG|\xff\xd8|GIF8|RIFF)/.test(start))
    fail('svg', 'this is a bitmap file: use loadImage of sceneprint/image', 'UNSUPPORTED_FORMAT');
  if (start.startsWith('\x1f\x8b')) {
    const reason = 'this is compressed with gzip, as an .svgz file is: unzip it first';
    fail('svg', reason, 'UNSUPPORTED_FORMAT');
  }
  if (start.includes('\0')) fail('svg', 'this is text in UTF-16 or UTF-32: save it as UTF-8');
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return fail('svg', 'this is not text in UTF-8: save it in that encoding');
  }
}

function markupOf(source: string | Uint8Array): string {
  limit(source.length, 'svg', MAX_LENGTH, 'bytes');
  const text = typeof source === 'string' ? source : decodeText(source);
  const start = text.trimStart();
  if (start === '') fail('svg', 'the file is empty');
  if (!start.startsWith('<')) {
    const advice = 'pass what the file holds, not its path or address';
    fail('svg', `expected markup, got ${show(text)}: ${advice}`);
  }
  if (/^<(!doctype )?html/i.test(start)) fail('svg', 'this is an HTML page, not an SVG file');
  return text;
}

function attributesOf(tag: SaxesTagNS): Map<string, string> {
  const attributes = new Map<string, string>();
  for (const key in tag.attributes) {
    const { name, local, uri, value } = tag.attributes[key];
    if (uri === '' || name === 'xml:space') attributes.set(name, value);
    else if (local === 'href' && uri === XLINK && !tag.attributes.href)
      attributes.set(local, value);
  }
  return attributes;
}

/** The entities that a DOCTYPE declares. Illustrator names its namespaces so. */
function entitiesOf(doctype: string): [name: string, value: string][] {
  const outside = /<!ENTITY\s+(?:%\s+)?[^\s"'<]+\s+(?:SYSTEM|PUBLIC)\s([^<>]*)/.exec(doctype);
  if (outside) refuseOutside('svg DOCTYPE', outside[1].replace(/["']/g, ''));
  const declarations = doctype.matchAll(/<!ENTITY\s+([^\s<]+)\s+(?:"([^"]*)"|'([^']*)')/g);
  return Array.from(declarations, ([, name, doubleQuoted, singleQuoted]) => {
    const value = doubleQuoted ?? singleQuoted;
    if (/[<&]/.test(value))
      fail('svg DOCTYPE', `the entity ${show(name)} has markup: write it out`);
    return [name, value];
  });
}

/** Reads well-formed XML. Markup that was copied from a page may leave out the usual namespaces. */
export function parseXml(source: string | Uint8Array, budget: WorkBudget): XmlDocument {
  const text = markupOf(source);
  const parser = new (xmlParser())({
    xmlns: true,
    additionalNamespaces: { '': SVG, xlink: XLINK },
  });
  // XML allows nothing before its declaration, but people's files have blank lines there.
  const trimmed = text.trimStart();
  const skipped = text.slice(0, text.length - trimmed.length).split('\n').length - 1;
  const here = (): string => `svg line ${parser.line + skipped}`;
  const elements: Element[] = [];
  const ids = new Map<string, Element>();
  const open: Element[] = [];
  let [place, attributeCount] = ['', 0];
  const addText = (it: string): unknown => open.at(-1)?.content.push(it);

  parser.on('error', ({ message }) => {
    const reason = printable(message.replace(/^\d+:\d+: /, '').slice(0, 100));
    fail(here(), `this is not well-formed XML: ${reason}`);
  });
  parser.on('doctype', (doctype) => {
    budget.spend(doctype.length * STEPS.character, 'svg DOCTYPE');
    const entities = entitiesOf(doctype);
    const longest = entities.reduce((most, [, value]) => Math.max(most, value.length), 0);
    const uses = text.length - text.replaceAll('&', '').length;
    limit(longest * uses, 'svg DOCTYPE', MAX_LENGTH, 'characters of entities');
    for (const [name, value] of entities) parser.ENTITIES[name] = value;
  });
  parser.on('processinginstruction', ({ target, body }) => {
    if (target === 'xml-stylesheet')
      refuseOutside(here(), /href\s*=\s*["']([^"']*)/.exec(body)?.[1] ?? body);
  });
  parser.on('opentagstart', ({ name }) => {
    // The parser has read the character after the name, which may have ended a line.
    const line = parser.line + skipped - (parser.column === 0 ? 1 : 0);
    place = `svg line ${line}, <${/^\w{1,40}$/.test(name) ? name : printable(name.slice(0, 40))}>`;
    attributeCount = 0;
    limitDepth(open.length + 1, place);
    budget.spend(STEPS.element, place);
  });
  parser.on('attribute', () => {
    limit(++attributeCount, place, MAX_ATTRIBUTES, 'attributes');
    budget.spend(1, place);
  });
  parser.on('opentag', (tag) => {
    const [parent, attributes] = [open.at(-1), attributesOf(tag)];
    if (tag.uri === XINCLUDE) refuseOutside(place, attributes.get('href') ?? '');
    const name = tag.uri === SVG ? tag.local : `{${tag.uri}}${tag.local}`;
    const index = parent?.children.length ?? 0;
    const element = { name, place, attributes, parent, index, children: [], content: [] };
    const id = attributes.get('id');
    if (id && !ids.has(id)) ids.set(id, element);
    parent?.children.push(element);
    parent?.content.push(element);
    elements.push(element);
    open.push(element);
  });
  parser.on('closetag', () => void open.pop());
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.write(trimmed).close();

  const [root] = elements;
  if (root.name !== 'svg')
    fail('svg', `expected the root element <svg> in the namespace ${SVG}, got ${show(root.name)}`);
  return { root, elements, ids };
}

/** The bytes of a `data:` URI. */
export function bytesIn(uri: string, place: string): Uint8Array {
  if (!/^data:/i.test(uri)) refuseOutside(place, uri);
  const comma = uri.indexOf(',');
  let text = uri
    .slice(comma + 1)
    .replace(/[^\0-\x7f]/gu, (it) => String.fromCharCode(...new TextEncoder().encode(it)))
    .replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  try {
    if (/;\s*base64\s*$/i.test(uri.slice(0, Math.min(comma, 200)))) text = atob(text);
  } catch {
    fail(place, 'its base64 is damaged');
  }
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
