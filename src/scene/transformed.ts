import { text } from './builders/shapes';
import { withHints, type Shape } from './nodes';

function copyAt(shape: Shape, k: number, dx: number, dy: number): Shape {
  if (shape.tag === 'Polygon') {
    const points = shape.points.map(({ x, y }) => ({ x: x * k + dx, y: y * k + dy }));
    return { tag: 'Polygon', points, color: shape.color };
  }
  const x = shape.x * k + dx;
  const y = shape.y * k + dy;
  switch (shape.tag) {
    case 'Rect':
      return { tag: 'Rect', x, y, w: shape.w * k, h: shape.h * k, color: shape.color };
    case 'Pixels':
      return { tag: 'Pixels', x, y, w: shape.w * k, h: shape.h * k, image: shape.image };
    case 'Circle':
      return { tag: 'Circle', x, y, r: shape.r * k, color: shape.color };
    case 'Text':
      return text(x, y, shape.text, shape.color, shape.size * k, shape.align);
  }
}

/** A shape enlarged `k` times about the origin, then moved by `dx`, `dy`. */
export const transformed = (shape: Shape, k: number, dx: number, dy: number): Shape =>
  withHints(copyAt(shape, k, dx, dy), shape);
