// A mask's key is its geometry and its offset within a pixel, never its colour or its place.
import type { Box } from '../../geometry/plane';
import { circle, polygon, text } from '../../scene/build/shapes';
import type { Fonts } from '../fonts/fonts';
import type { Outline } from './mask';

/** Keys count in ten-thousandths of a pixel, as markup does. */
const UNITS = 10_000;
const KINDS = { Circle: 0, Polygon: 1, left: 2, center: 3, right: 4 };

const units = (pixels: number): number => Math.round(pixels * UNITS);

export function keyOf(shape: Outline, { x, y, w, h }: Box, fonts: Fonts): number[] {
  if (shape.tag === 'Polygon') {
    const key = [KINDS.Polygon, w, h];
    for (const point of shape.points) key.push(units(point.x - x), units(point.y - y));
    return key;
  }
  const [dx, dy] = [units(shape.x - x), units(shape.y - y)];
  if (shape.tag === 'Circle') return [KINDS.Circle, w, h, dx, dy, units(shape.r)];
  const key = [KINDS[shape.align], w, h, dx, dy, units(shape.size), fonts.id];
  for (let i = 0; i < shape.text.length; i++) key.push(shape.text.charCodeAt(i));
  return key;
}

/** The shape that a key stands for. A mask is drawn from this, so it depends on its key alone. */
export function shapeOf(key: readonly number[], like: Outline): Outline {
  const at = (index: number): number => key[3 + index] / UNITS;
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

export function hashOf(key: readonly number[]): number {
  let hash = 0;
  for (let i = 0; i < key.length; i++)
    hash = Math.imul((hash ^ (hash >>> 15)) + key[i], 0x9e3779b1);
  return hash >>> 3;
}

export function sameKey(a: readonly number[], b: readonly number[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
