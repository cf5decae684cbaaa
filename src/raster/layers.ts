// The route for a scene in which little repeats: resvg draws its shapes in colour, many at a time.
import { documentMarkup } from '../markup/document';
import { shapeMarkup } from '../markup/shape';
import { boundsOf, intersection, union, wholePixels } from '../scene/bounds';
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

/** The packed colours of a layer's box. */
export function renderLayer({ box, shapes, fonts }: Layer): Int32Array {
  const bytes = rasterize(
    documentMarkup(box, shapes.map(shapeMarkup).join('')),
    fonts,
    box.w * box.h,
  );
  for (let at = 0; at < bytes.length; at += 4) {
    const alpha = bytes[at + 3];
    if (alpha === 0 || alpha === 255) continue;
    for (let i = at; i < at + 3; i++) bytes[i] = Math.min(255, (bytes[i] * 255) / alpha + 0.5);
  }
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}
