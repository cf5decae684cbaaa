import { strFromU8 } from 'fflate/browser';
import { bytesOf, checked, fail, integer, limit, mismatch, object, show } from '../../check/expect';
import { MAX_FILE_BYTES, MAX_PIXELS, MAX_SIDE } from '../../check/limits';
import { unpremultiply } from '../../color/packed';
import type { Viewport } from '../../geometry/plane';
import { latin1 } from '../../image/decode/file';
import { sealed } from '../../image/content';
import { imageOf, type Image } from '../../image/image';
import type { Rasterizer } from '../resvg/rasterizer';
import { cleanContent } from './content';
import { removeFarLayers } from './far-layers';
import { lengthOf, viewBoxOf } from './units';
import { parseXml, SVG, writeXml, type Element } from './xml';

/** The size of the image that `loadSvg` makes. By default it is the SVG's own. */
export interface LoadSvgOptions {
  /** In pixels. Alone, it keeps the aspect ratio; with `height`, the artwork is fitted inside and centred. */
  readonly width?: number | undefined;
  /** In pixels. Alone, it keeps the aspect ratio; with `width`, the artwork is fitted inside and centred. */
  readonly height?: number | undefined;
}

function decodeText(bytes: Uint8Array): string {
  const start = latin1(bytes, 0, 4);
  if (start === '\x89PNG' || start.startsWith('\xff\xd8')) {
    fail(
      'svg',
      'this is a PNG or JPEG file: use loadImage of sceneprint/image',
      'UNSUPPORTED_FORMAT',
    );
  }
  if (start === '\x1f\x8b\x08\0' || start === '\x1f\x8b\x08\x08') {
    fail(
      'svg',
      'this is compressed with gzip, as an .svgz file is: unzip it first',
      'UNSUPPORTED_FORMAT',
    );
  }
  const text = strFromU8(bytes);
  if (text.includes('\ufffd') || text.includes('\0'))
    fail('svg', 'this is not text in UTF-8: save it in that encoding');
  return text;
}

function rootOf(source: string | Uint8Array): Element {
  limit(source.length, 'svg', MAX_FILE_BYTES, 'bytes');
  const text = typeof source === 'string' ? source : decodeText(source);
  if (text.trim() === '') fail('svg', 'the file is empty');
  if (!text.trimStart().startsWith('<')) {
    fail(
      'svg',
      `expected markup, got ${show(text)}: pass what the file holds, not its path or address`,
    );
  }
  if (/^\s*<(!doctype )?html/i.test(text)) fail('svg', 'this is an HTML page, not an SVG file');
  const root = parseXml(text);
  if (root.name !== 'svg' || root.namespace !== SVG) {
    fail(
      'svg',
      `expected the root element <svg> in the namespace ${SVG}, got ${show(root.name)} in ${show(root.namespace)}`,
    );
  }
  return root;
}

/** The size that a document gives itself, if it does. A missing side comes from its view box. */
function ownSize(root: Element): Viewport | undefined {
  const view = viewBoxOf(root);
  const [width, height] = ['width', 'height']
    .map((name) => lengthOf(root, name))
    .map((it) => (it > 0 && it < Infinity ? it : 0));
  if (width && height) return { width, height };
  if (!view) return undefined;
  const scale = width / view.w || height / view.h || 1;
  return { width: view.w * scale, height: view.h * scale };
}

/** Gives the root the size that is asked for, in whole pixels, and returns that. */
function resize(root: Element, asked: LoadSvgOptions): Viewport {
  const own =
    ownSize(root) ??
    (asked.width && asked.height
      ? { width: asked.width, height: asked.height }
      : fail('svg', 'it has no size: give it a viewBox, or a width and a height'));
  const scale = (asked.width ?? 0) / own.width || (asked.height ?? 0) / own.height || 1;
  const width = asked.width ?? Math.max(1, Math.round(own.width * scale));
  const height = asked.height ?? Math.max(1, Math.round(own.height * scale));
  limit(width, 'svg width', MAX_SIDE, 'px');
  limit(height, 'svg height', MAX_SIDE, 'px');
  limit(width * height, 'svg width × height', MAX_PIXELS, 'pixels');

  const view = viewBoxOf(root) ?? { x: 0, y: 0, w: own.width, h: own.height };
  const { attributes } = root;
  const hasProportions = (w: number, h: number): boolean =>
    Math.abs((width * h) / w - height) <= 0.5 || Math.abs((height * w) / h - width) <= 0.5;
  // Rounding the size must leave no faint line along an edge.
  if (hasProportions(view.w, view.h)) attributes.set('preserveAspectRatio', 'none');
  // The file's own way of fitting is meant for its own proportions. Any others are padded.
  else if (!hasProportions(own.width, own.height)) attributes.delete('preserveAspectRatio');
  attributes.set('viewBox', `${view.x} ${view.y} ${view.w} ${view.h}`);
  attributes.set('width', `${width}`).set('height', `${height}`).set('xmlns', SVG);
  return { width, height };
}

function checkedOptions(options: unknown): LoadSvgOptions {
  const { width, height } = object(options, 'options');
  return {
    width: width === undefined ? undefined : integer(width, 'width', 1),
    height: height === undefined ? undefined : integer(height, 'height', 1),
  };
}

/** `loadSvg`, on any rasteriser. */
export function svgImage(
  rasterizer: Rasterizer,
  markup: unknown,
  options: LoadSvgOptions = {},
): Image {
  const { source, asked } = checked('INVALID_OPTION', () => ({
    source:
      typeof markup === 'string'
        ? markup
        : (bytesOf(markup) ??
          mismatch(markup, 'markup', 'a string, a Uint8Array or an ArrayBuffer')),
    asked: checkedOptions(options),
  }));
  const { width, height, svg } = checked('INVALID_FILE', () => {
    const root = rootOf(source);
    const size = resize(root, asked);
    cleanContent(root);
    removeFarLayers(root, { x: 0, y: 0, w: size.width, h: size.height });
    return { ...size, svg: writeXml(root) };
  });
  const colors = new Int32Array(new Uint8Array(rasterizer.draw(svg, width * height)).buffer);
  for (let i = 0; i < colors.length; i++) {
    if (colors[i] >>> 24 !== 255) colors[i] = unpremultiply(colors[i]);
  }
  return sealed(imageOf(width, height, new Uint8ClampedArray(colors.buffer), 'smooth'));
}
