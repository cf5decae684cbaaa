import { isObject } from '../../check/expect';
import { samePoint } from '../../geometry/contours';
import type { Box, Point } from '../../geometry/plane';
import { sameImage } from '../../image/content';
import type { Scene, SceneNode } from '../nodes';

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

/** A number that equal nodes share. */
export function hashNode(node: SceneNode): number {
  if (node.tag === 'Pixels' || node.tag === 'Gradient') return hashBox(node);
  if (node.tag === 'Group') {
    const children = node.children.reduce((hash, it) => mix(hash ^ hashNode(it), 0), 1);
    return node.transform?.reduce(mix, children) ?? children;
  }
  const paint = mixText(0, node.color);
  switch (node.tag) {
    case 'Rect':
      return mix(paint ^ hashBox(node), 0);
    case 'Path':
      return mixPoint(paint + node.d.length, node);
    case 'Glyphs':
    case 'Text':
      return mixPoint(mixText(paint, node.text), node);
    case 'Circle':
      return mix(mixPoint(paint, node), node.r);
    case 'Polygon':
      return node.points.reduce(mixPoint, paint);
  }
}

export const sameBox = (a: Box, b: Box): boolean => samePoint(a, b) && a.w === b.w && a.h === b.h;

/** Whether two values of plain data are equal, apart from the fields `ignored`. */
function sameData(a: unknown, b: unknown, ignored: readonly string[] = []): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, i) => sameData(item, b[i]));
  }
  if (!isObject(a) || !isObject(b)) return false;
  const isSame = (name: string): boolean => ignored.includes(name) || sameData(a[name], b[name]);
  return Object.keys(a).every(isSame) && Object.keys(b).every((name) => name in a || isSame(name));
}

const HINTS = ['key', 'background'];
const NOT_EFFECTS = ['key', 'background', 'children'];

export const sameScene = (a: Scene, b: Scene): boolean =>
  a.length === b.length && a.every((node, i) => sameNode(node, b[i]));

/** Whether two checked nodes hold the same values. Their keys do not count. */
export function sameNode(a: SceneNode, b: SceneNode): boolean {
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
    case 'Group':
      return b.tag === 'Group' && sameData(a, b, NOT_EFFECTS) && sameScene(a.children, b.children);
    default:
      return sameData(a, b, HINTS);
  }
}
