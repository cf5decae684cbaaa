// The route for a scene in which little repeats: resvg draws its shapes in colour, many at a time.
import { over, pack, unpremultiply, unpack } from '../../color/packed';
import { intersection, union, wholePixels } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import { documentMarkup } from '../../markup/document';
import { shapeMarkup } from '../../markup/shape';
import { shapeBounds } from '../../scene/bounds';
import { rect } from '../../scene/build/shapes';
import type { Scene, Shape } from '../../scene/shapes';
import type { Rasterizer } from '../resvg/rasterizer';
import type { Layer, Operation } from './operations';
import type { Surface } from './surface';

/** resvg refuses a document of a million elements, and holds memory for each. */
export const MAX_LAYER_SHAPES = 20_000;

export function layerOf(shapes: Scene, clip: Box): Layer {
  const reach = shapes.map((shape) => intersection(shapeBounds(shape), clip)).reduce(union);
  return { kind: 'layer', box: intersection(wholePixels(reach), clip), shapes };
}

/** What the layers of a display list cost on top of their shapes, in painted pixels. */
export const layersCost = (list: readonly Operation[]): number =>
  list.reduce((sum, it) => sum + (it.kind === 'layer' ? 8 * (it.box.w * it.box.h + 4096) : 0), 0);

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
function render({ box, shapes }: Layer, rasterizer: Rasterizer): Int32Array {
  const markup = documentMarkup(box, shapes.flatMap(thickened).map(shapeMarkup).join(''));
  const bytes = rasterizer.draw(markup, box.w * box.h);
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

function blendRow(colors: Int32Array, cells: Int32Array, start: number): void {
  for (let i = 0; i < colors.length; i++) {
    const alpha = colors[i] >>> 24;
    cells[start + i] =
      alpha === 255 ? colors[i] : over(cells[start + i], unpremultiply(colors[i]), alpha);
  }
}

export function paintLayer(surface: Surface, layer: Layer, rasterizer: Rasterizer): void {
  const { across, down, columns, cells } = surface;
  const { x, y, w, h } = layer.box;
  const colors = render(layer, rasterizer);
  const first = across.stripAt(x);
  const count = across.stripAt(x + w) - first;
  for (let row = down.stripAt(y), end = down.stripAt(y + h); row < end; row++) {
    const from = (down.pixelOf(row) - y) * w + across.pixelOf(first) - x;
    blendRow(colors.subarray(from, from + count), cells, row * columns + first);
  }
}
