import { IDENTITY, multiply } from '../geometry/matrix';
import { text } from './builders/shapes';
import { withHints, type SceneNode } from './nodes';

function copyAt(node: SceneNode, k: number, dx: number, dy: number): SceneNode {
  if (node.tag === 'Group') {
    return { ...node, transform: multiply([k, 0, 0, k, dx, dy], node.transform ?? IDENTITY) };
  }
  if (node.tag === 'Polygon') {
    const points = node.points.map(({ x, y }) => ({ x: x * k + dx, y: y * k + dy }));
    return { tag: 'Polygon', points, color: node.color };
  }
  const x = node.x * k + dx;
  const y = node.y * k + dy;
  switch (node.tag) {
    case 'Rect':
      return { tag: 'Rect', x, y, w: node.w * k, h: node.h * k, color: node.color };
    case 'Pixels':
      return { tag: 'Pixels', x, y, w: node.w * k, h: node.h * k, image: node.image };
    case 'Circle':
      return { tag: 'Circle', x, y, r: node.r * k, color: node.color };
    case 'Text':
      return text(x, y, node.text, node.color, node.size * k, node.align);
    case 'Gradient':
      return { ...node, x, y, w: node.w * k, h: node.h * k };
    case 'Path':
    case 'Glyphs':
      return { ...node, x, y, scale: node.scale * k };
  }
}

/** A node enlarged `k` times about the origin, then moved by `dx`, `dy`. */
export const transformed = <T extends SceneNode>(node: T, k: number, dx: number, dy: number): T =>
  withHints(copyAt(node, k, dx, dy), node) as T;
