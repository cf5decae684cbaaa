import { boxAround } from '../geometry/boxes';
import type { Box } from '../geometry/plane';
import type { Shape } from './nodes';
import { inkBox } from './text-metrics';

/** A box that holds all that a normalised shape paints. */
export function shapeBounds(shape: Shape): Box {
  switch (shape.tag) {
    case 'Rect':
    case 'Pixels':
      return shape;
    case 'Text':
      return inkBox(shape);
    case 'Circle':
      return { x: shape.x - shape.r, y: shape.y - shape.r, w: 2 * shape.r, h: 2 * shape.r };
    case 'Polygon':
      return boxAround(shape.points);
  }
}

/** False for a normalised shape of no size, which draws nothing. */
export function hasSize(shape: Shape): boolean {
  switch (shape.tag) {
    case 'Rect':
      return shape.w > 0 && shape.h > 0;
    case 'Pixels':
      return shape.w > 0 && shape.h > 0 && shape.image.width > 0 && shape.image.height > 0;
    case 'Text':
      return shape.size > 0 && shape.text !== '';
    case 'Circle':
      return shape.r > 0;
    case 'Polygon':
      return shape.points.length > 2;
  }
}
