// An image in SVG: a PNG in a data URL, which the viewer scales, rotates and fades.
import { checked, fail, within } from '../check/expect';
import { gridOf } from '../codecs/grid';
import { encodePng } from '../codecs/png/encoder';
import { imageFields, readImage } from '../image/check';
import { colorsOf, contentOf, sealedContent, type Content } from '../image/content';
import type { Image } from '../image/image';
import type { PlacedPixels } from '../render/drawable';

const urls = new WeakMap<Content, string>();

function encode({ width, height, data }: Content): string {
  const cells = colorsOf(data);
  const file = encodePng(gridOf(cells, { x: 0, y: 0, w: width, h: height }));
  let bytes = '';
  for (let at = 0; at < file.length; at += 8192) {
    bytes += Reflect.apply(String.fromCharCode, undefined, file.subarray(at, at + 8192)) as string;
  }
  return `data:image/png;base64,${btoa(bytes)}`;
}

export function contentUrl(content: Content): string {
  const url = urls.get(content) ?? encode(content);
  urls.set(content, url);
  return url;
}

/**
 * An image as a PNG file in a `data:` URL, for a `Pixels` handler in any host.
 *
 * @example
 * ```ts
 * const url = dataUrlOf(sprite(0, 0, ['r'], { r: 'red' }).image);
 * ```
 */
export function dataUrlOf(image: Image): string {
  const read = (): Content => {
    const fields = imageFields(image, 'dataUrlOf image');
    return contentOf(within('dataUrlOf image', () => readImage(fields)));
  };
  return checked('INVALID_SCENE', () => {
    const content = sealedContent(image) ?? read();
    if (content.data.length === 0) fail('dataUrlOf image', 'a PNG needs one pixel at least');
    return contentUrl(content);
  });
}

/**
 * Browsers call nearest neighbour `pixelated`, and resvg knows it only as `optimizeSpeed`. The
 * attribute serves a browser whose page forbids styles. In the style, resvg reads the first
 * declaration and overlooks the second for its capitals, while a browser takes the second.
 */
const NEAREST =
  'image-rendering="pixelated" style="image-rendering:optimizeSpeed;Image-Rendering:pixelated"';
const FILTERED = 'image-rendering="auto"';

/** A bitmap of up to this many pixels is embedded whole, for whoever enlarges the document. */
const MAX_WHOLE = 1 << 20;

/**
 * The fraction of its size at which an image is embedded. A large one is halved until it suits a screen
 * of high density. Such steps let a shape that grows in an animation keep its bitmap.
 */
export function embeddedFraction({ image, w, h }: PlacedPixels): number {
  const area = image.width * image.height;
  if (area <= MAX_WHOLE) return 1;
  const wanted = 2 * Math.max(w / image.width, h / image.height);
  const needed = Math.max(wanted, Math.sqrt(MAX_WHOLE / 4 / area));
  return Math.min(1, 2 ** Math.ceil(Math.log2(needed) - 0.01));
}

/** The attribute that makes a viewer scale an image as its `sampling` says. */
export function scalingOf({ image, w, h }: PlacedPixels): string {
  const isShrunk = w < image.width - 0.01 || h < image.height - 0.01;
  return image.sampling === 'smooth' || isShrunk ? FILTERED : NEAREST;
}
