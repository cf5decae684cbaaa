// What the seams of boxes and of Polygons have in common.
import { checked, limit } from '../../check/expect';
import { pack, packedAt, type Packed } from '../../color/packed';
import { contentOf, isOpaque } from '../../image/content';
import { nearest } from '../../image/image';
import type { Pixels, Polygon, Rect, Shape } from '../../scene/nodes';

/** A shape to paint just before the one numbered `before`. */
export interface Underlay {
  readonly before: number;
  readonly shape: Shape;
}

/** A shape with straight edges. */
export type Piece = Rect | Pixels | Polygon;

/** Edges this near each other, in pixels, are meant to meet. That allows for rounded coordinates. */
export const TOUCH = 1 / 32;

/** Whether an edge lies within a pixel, and not between two. */
export const isWithinPixel = (place: number): boolean =>
  Math.abs(place - Math.round(place)) > 1 / 512;

export const isOpaquePiece = (shape: Piece): boolean =>
  shape.tag === 'Pixels' ? isOpaque(contentOf(shape.image)) : shape.color.length === 7;

/** The colour of a shape at the place in it that is nearest to `x`, `y`. */
export function colorNear(shape: Piece, x: number, y: number): Packed {
  if (shape.tag !== 'Pixels') return pack(shape.color);
  const { width, height, data } = shape.image;
  const row = nearest(y - shape.y, shape.h, height);
  return packedAt(data, row * width + nearest(x - shape.x, shape.w, width));
}

const MAX_STRETCHES = 16_000_000;

/** Refuses a scene whose edges would take seconds to search, or too much memory. */
export function checkStretches(count: number): void {
  if (count <= MAX_STRETCHES) return;
  const unit = 'stretches of edges within pixels';
  checked('LIMIT_EXCEEDED', () => limit(count, 'scene', MAX_STRETCHES, unit));
}
