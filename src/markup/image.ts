// An image as a PNG in a data URI, and the attributes that say how to scale it.
import { gridOf } from '../codecs/grid';
import { PngEncoder } from '../codecs/png/encoder';
import { isUnchanging, type Image } from '../image/image';
import type { Pixels } from '../scene/shapes';

/** It is made when the first image is met, and keeps its buffers for the next. */
let encoder: PngEncoder | undefined;
/** The URI of each unchanging image, for as long as the image lives. */
const uris = new WeakMap<Image['data'], { readonly width: number; readonly uri: string }>();

function encode({ width, height, data }: Image): string {
  // The bytes may be a plain list, or start at an offset that an Int32Array cannot view.
  const cells = new Int32Array(new Uint8Array(data).buffer);
  const file = (encoder ??= new PngEncoder()).encode(
    gridOf(cells, { x: 0, y: 0, w: width, h: height }),
  );
  let bytes = '';
  for (let at = 0; at < file.length; at += 8192) {
    bytes += Reflect.apply(String.fromCharCode, undefined, file.subarray(at, at + 8192)) as string;
  }
  return `data:image/png;base64,${btoa(bytes)}`;
}

export function dataUri(image: Image): string {
  const known = uris.get(image.data);
  if (known?.width === image.width) return known.uri;
  const uri = encode(image);
  if (isUnchanging(image)) uris.set(image.data, { width: image.width, uri });
  return uri;
}

/**
 * Browsers call nearest neighbour `pixelated`, and resvg knows it only as `optimizeSpeed`. The
 * attribute serves a browser whose page forbids styles. In the style, resvg reads the first
 * declaration and overlooks the second for its capitals, while a browser takes the second.
 */
const NEAREST =
  'image-rendering="pixelated" style="image-rendering:optimizeSpeed;Image-Rendering:pixelated"';
const FILTERED = 'image-rendering="auto"';

/** The attributes that make a viewer scale a shape's image as its `sampling` says. */
export function scalingAttributes({ w, h, image }: Pixels): string {
  const shrunk = w < image.width - 0.01 || h < image.height - 0.01;
  return image.sampling === 'smooth' || (image.sampling && shrunk) ? FILTERED : NEAREST;
}
