import { samePoint } from '../../geometry/contours';
import type { Box, Point } from '../../geometry/plane';
import { sameImage } from '../../image/content';
import type { Shape } from '../nodes';

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ (value * 65_536), 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

function mixText(hash: number, text: string): number {
  let mixed = hash;
  for (let i = 0; i < text.length; i++) mixed = Math.imul(mixed, 31) + text.charCodeAt(i);
  return mixed;
}

const mixPoint = (hash: number, { x, y }: Point): number => mix(mix(hash, x), y);

export const hashBox = (box: Box): number => mix(mix(mixPoint(1, box), box.w), box.h);

/** A number that equal shapes share. */
export function hashShape(shape: Shape): number {
  if (shape.tag === 'Pixels') return hashBox(shape);
  const paint = mixText(0, shape.color);
  switch (shape.tag) {
    case 'Rect':
      return mix(paint ^ hashBox(shape), 0);
    case 'Text':
      return mixPoint(mixText(paint, shape.text), shape);
    case 'Circle':
      return mix(mixPoint(paint, shape), shape.r);
    case 'Polygon':
      return shape.points.reduce(mixPoint, paint);
  }
}

export const sameBox = (a: Box, b: Box): boolean => samePoint(a, b) && a.w === b.w && a.h === b.h;

/** Whether two shapes hold the same values. */
export function sameShape(a: Shape, b: Shape): boolean {
  if (a === b) return true;
  switch (a.tag) {
    case 'Rect':
      return b.tag === 'Rect' && sameBox(a, b) && a.color === b.color;
    case 'Text':
      return (
        b.tag === 'Text' &&
        samePoint(a, b) &&
        a.text === b.text &&
        a.color === b.color &&
        a.size === b.size &&
        a.align === b.align
      );
    case 'Circle':
      return b.tag === 'Circle' && samePoint(a, b) && a.r === b.r && a.color === b.color;
    case 'Polygon':
      return (
        b.tag === 'Polygon' &&
        a.color === b.color &&
        a.points.length === b.points.length &&
        a.points.every((point, i) => samePoint(point, b.points[i]))
      );
    case 'Pixels':
      return b.tag === 'Pixels' && sameBox(a, b) && sameImage(a.image, b.image);
  }
}
