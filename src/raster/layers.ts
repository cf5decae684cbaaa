// The route for a scene in which little repeats: resvg draws its shapes in colour, many at a time.
import { documentMarkup } from '../markup/document';
import { shapeMarkup } from '../markup/shape';
import { boundsOf, intersection, union, wholePixels } from '../scene/bounds';
import type { Packed } from '../scene/color';
import type { Box, Scene } from '../scene/shapes';
import type { Fonts } from './fonts';
import type { Layer } from './marks';
import { rasterize } from './resvg';

/** resvg refuses a document of a million elements, and holds memory for each. */
export const MOST_LAYER_SHAPES = 20_000;

export function layerOf(shapes: Scene, clip: Box, fonts: Fonts): Layer {
  const reach = shapes.map((shape) => intersection(boundsOf(shape), clip)).reduce(union);
  return { kind: 'layer', box: intersection(wholePixels(reach), clip), shapes, fonts };
}

/** The pixels of a layer's box, packed but premultiplied. */
export function renderLayer({ box, shapes, fonts }: Layer): Int32Array {
  const markup = documentMarkup(box, shapes.map(shapeMarkup).join(''));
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
