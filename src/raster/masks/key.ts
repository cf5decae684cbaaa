// A mask's key is a list of whole numbers: the kind of outline, the size of its box, and its geometry
// within that box. It holds neither the colour nor the place of the box.
import { circle, polygon, text } from '../../scene/build/shapes';
import type { Stencil } from './atlas';
import type { MaskRequest, Outline } from './mask';

/** Keys count in ten-thousandths of a pixel, as markup does. */
const UNITS = 10_000;
const KINDS = { Circle: 0, Polygon: 1, left: 2, center: 3, right: 4 };
/** The index of the first number of the geometry. */
const GEOMETRY = 3;

/** Halves are common, so the line between two units lies a little off them, out of reach of noise. */
const units = (pixels: number): number => Math.floor(pixels * UNITS + 0.501);

export function keyLength(shape: Outline): number {
  if (shape.tag === 'Polygon') return GEOMETRY + 2 * shape.points.length;
  return GEOMETRY + 3 + (shape.tag === 'Circle' ? 0 : shape.text.length);
}

/** Writes the key of a request at the start of `key`. */
export function writeKey({ shape, box, dx, dy }: MaskRequest, key: Float64Array): void {
  const left = box.x - dx;
  const top = box.y - dy;
  key[0] = KINDS[shape.tag === 'Text' ? shape.align : shape.tag];
  key[1] = box.w;
  key[2] = box.h;
  let at = GEOMETRY;
  if (shape.tag === 'Polygon') {
    const { points } = shape;
    for (let i = 0; i < points.length; i++) {
      key[at++] = units(points[i].x - left);
      key[at++] = units(points[i].y - top);
    }
    return;
  }
  key[at++] = units(shape.x - left);
  key[at++] = units(shape.y - top);
  key[at++] = units(shape.tag === 'Circle' ? shape.r : shape.size);
  if (shape.tag === 'Circle') return;
  for (let i = 0; i < shape.text.length; i++) key[at++] = shape.text.charCodeAt(i);
}

function shapeOf(key: Float64Array, like: Outline): Outline {
  const at = (index: number): number => key[GEOMETRY + index] / UNITS;
  switch (like.tag) {
    case 'Polygon':
      return polygon(
        like.points.map((_, i) => ({ x: at(2 * i), y: at(2 * i + 1) })),
        '#000000',
      );
    case 'Circle':
      return circle(at(0), at(1), at(2), '#000000');
    case 'Text':
      return text(at(0), at(1), like.text, '#000000', at(2), like.align);
  }
}

/** What a key stands for. A mask is drawn from this, so that it depends on its key alone. */
export const stencilOf = (key: Float64Array, like: Outline): Stencil => ({
  shape: shapeOf(key, like),
  box: { x: 0, y: 0, w: key[1], h: key[2] },
});

export function hashOf(key: Float64Array, length: number): number {
  let hash = 0;
  for (let i = 0; i < length; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ key[i], 0x9e3779b1);
  return hash >>> 3;
}

/** Whether `known` is the key of that length at the start of `key`. */
export function sameKey(known: Float64Array, key: Float64Array, length: number): boolean {
  if (known.length !== length) return false;
  for (let i = 0; i < length; i++) if (known[i] !== key[i]) return false;
  return true;
}
