// What resvg would read from the disk, or leave out in silence, is refused or mended here.
import { atPlace } from '../../check/error';
import { checked, fail, show } from '../../check/expect';
import { MAX_PIXELS } from '../../check/limits';
import { decodeFile } from '../../image/load';
import { dataUri } from '../../markup/image';
import { inShippedFont } from '../fonts/boxes';
import { viewBoxOf } from './units';
import {
  elementsIn,
  everyElement,
  linkTo,
  placeOf,
  refuseOutside,
  SVG,
  textIn,
  type Element,
} from './xml';

const XINCLUDE = 'http://www.w3.org/2001/XInclude';
const TO_PATHS = 'convert the text to paths';

/** CSS without its comments and escapes, which could hide a reference. */
const plainCss = (css: string): string =>
  css
    .replace(/\/\*.*?(\*\/|$)/gs, '')
    .replace(/\\(?:([0-9a-f]{1,6})\s?|(.))/gis, (_, hex?: string, character?: string) =>
      hex ? String.fromCharCode(parseInt(hex, 16)) : (character as string),
    );

function checkCss(element: Element, css: string): void {
  for (const [, target] of plainCss(css).matchAll(
    /(?:url\(|@import(?:\s*url\()?)[\s"']*([^"');]*)/gi,
  )) {
    if (!/^(#|data:|$)/i.test(target)) refuseOutside(placeOf(element), target);
  }
}

function bytesIn(element: Element, uri: string): Uint8Array {
  const comma = uri.indexOf(',');
  const data = uri
    .slice(comma + 1)
    .replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  try {
    const text = /;\s*base64\s*$/i.test(uri.slice(0, comma)) ? atob(data) : data;
    return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  } catch {
    return fail(placeOf(element), 'its base64 is damaged');
  }
}

/**
 * An embedded image, decoded by us and written again as a plain PNG. resvg draws nothing for a file
 * that it cannot decode, ignores EXIF, and takes a data URI that it cannot parse for a path.
 */
function embeddedImage(element: Element, uri: string): string {
  if (!/^data:/i.test(uri)) refuseOutside(placeOf(element), uri);
  if (/^data:image\/svg/i.test(uri)) {
    fail(
      placeOf(element),
      'an SVG within an image is not read: paste its elements in',
      'UNSUPPORTED_FORMAT',
    );
  }
  const file = bytesIn(element, uri);
  return dataUri(
    atPlace(placeOf(element), () => checked('INVALID_FILE', () => decodeFile(file, MAX_PIXELS))),
  );
}

function checkReferences(element: Element): void {
  const { name, attributes } = element;
  const href = attributes.get('href')?.trim();
  if (name === 'a' || !href) attributes.delete('href');
  else if (name === 'feImage' && href.startsWith('#')) {
    fail(placeOf(element), 'only an embedded PNG or JPEG is read here', 'UNSUPPORTED_FORMAT');
  } else if (name === 'image' || name === 'feImage')
    attributes.set('href', embeddedImage(element, href));
  else if (!href.startsWith('#')) refuseOutside(placeOf(element), href);

  for (const [key, value] of attributes) {
    if (!/^(href$|data-|aria-)/.test(key)) checkCss(element, value);
  }
  if (name === 'style') checkCss(element, textIn(element));
}

/** resvg has the shipped font alone, and uses it whatever family is asked for. */
function checkCharacters(element: Element): void {
  const missing = [...textIn(element).replace(/\s/g, '')].find((it) => !inShippedFont(it));
  if (missing)
    fail(
      placeOf(element),
      `the built-in font has no ${show(missing)}: ${TO_PATHS}`,
      'UNSUPPORTED_FORMAT',
    );
}

const UNSEEN = ['title', 'desc', 'metadata', 'script'];
const NOT_DRAWN = ['foreignObject', 'flowRoot', 'textArea'];

/** Whether a child is to be kept. One that has text which resvg would leave out is refused. */
function keeps(parent: Element, child: Element, isLast: boolean): boolean {
  if (child.namespace === XINCLUDE || (child.name === 'script' && child.attributes.has('href'))) {
    refuseOutside(placeOf(child), child.attributes.get('href') ?? '');
  }
  if (child.namespace !== SVG || UNSEEN.includes(child.name)) return false;
  if (!NOT_DRAWN.includes(child.name)) return true;
  const hasFallback = parent.name === 'switch' && !isLast;
  if (hasFallback || textIn(child).trim() === '') return false;
  return fail(
    placeOf(child),
    `its text cannot be drawn: use <text>, or ${TO_PATHS}`,
    'UNSUPPORTED_FORMAT',
  );
}

/** Checks an element and all within it, removes what is never drawn, and rewrites its images. */
function clean(element: Element): void {
  const last = elementsIn(element).at(-1);
  element.children = element.children.filter(
    (child) => typeof child === 'string' || keeps(element, child, child === last),
  );
  checkReferences(element);
  viewBoxOf(element);
  elementsIn(element).forEach(clean);
  if (element.name === 'text') checkCharacters(element);
}

export function cleanContent(root: Element): void {
  clean(root);
  const all = everyElement(root);
  const paths = new Set(all.filter(({ name }) => name === 'path').map(linkTo));
  const lost = all.find(
    ({ name, attributes }) => name === 'textPath' && !paths.has(attributes.get('href') ?? ''),
  );
  if (lost) fail(placeOf(lost), 'its text cannot be drawn, for its href names no <path>');
}
