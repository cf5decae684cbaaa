// The route for a scene in which little repeats: resvg draws its shapes in colour, many at a time.
import { documentMarkup } from '../markup/document';
import { shapeMarkup } from '../markup/shape';
import { boundsOf, intersection, union, wholePixels } from '../scene/bounds';
import { rect } from '../scene/builders';
import { pack, unpack, type Packed } from '../scene/color';
import type { Box, Scene, Shape } from '../scene/shapes';
import type { Fonts } from './fonts';
import type { Layer } from './marks';
import { rasterize } from './resvg';

/** resvg refuses a document of a million elements, and holds memory for each. */
export const MOST_LAYER_SHAPES = 20_000;

export function layerOf(shapes: Scene, clip: Box, fonts: Fonts): Layer {
  const reach = shapes.map((shape) => intersection(boundsOf(shape), clip)).reduce(union);
  return { kind: 'layer', box: intersection(wholePixels(reach), clip), shapes, fonts };
}

/** A span as it is or, if it is thinner than a pixel, as the pixels that it lies on with its share of each. */
function sharesOf(at: number, length: number): [at: number, length: number, share: number][] {
  if (length >= 1) return [[at, length, 1]];
  const next = Math.floor(at) + 1;
  const beyond = Math.max(0, at + length - next);
  return [
    [next - 1, 1, length - beyond],
    [next, 1, beyond],
  ];
}

/** resvg samples a pixel a few times and may miss a thin Rect, so that becomes a faint one a pixel wide. */
function thickened(shape: Shape): Shape | Shape[] {
  if (shape.tag !== 'Rect' || (shape.w >= 1 && shape.h >= 1)) return shape;
  const color = pack(shape.color);
  const faint = (share: number): string =>
    unpack((color & 0xffffff) | (Math.round((color >>> 24) * share) << 24));
  return sharesOf(shape.y, shape.h).flatMap(([y, h, down]) =>
    sharesOf(shape.x, shape.w).map(([x, w, across]) => rect(x, y, w, h, faint(across * down))),
  );
}

/** The pixels of a layer's box, packed but premultiplied. */
export function renderLayer({ box, shapes, fonts }: Layer): Int32Array {
  const markup = documentMarkup(box, shapes.flatMap(thickened).map(shapeMarkup).join(''));
  const bytes = rasterize(markup, fonts, box.w * box.h);
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

/** The straight colour of a premultiplied one. */
export function straight(premultiplied: number): Packed {
  const alpha = premultiplied >>> 24;
  let color = alpha << 24;
  for (let shift = 0; alpha > 0 && shift < 24; shift += 8) {
    color |= Math.min(255, (((premultiplied >> shift) & 255) * 255) / alpha + 0.5) << shift;
  }
  return color;
}
