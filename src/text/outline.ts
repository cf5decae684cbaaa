// A glyph's curves as straight pieces.
import type { Contour } from '../geometry/contours';
import { cubic, quadratic } from '../geometry/curves';
import type { Point } from '../geometry/plane';
import type { PathCommand } from './engine';

/** A filled part of a glyph, in the font's units. One without a colour takes that of the text. */
export interface Layer {
  readonly contours: readonly Contour[];
  readonly color?: string | undefined;
}

/** The contours of a path, within `tolerance` of its curves. */
export function contoursOf(path: readonly PathCommand[], tolerance: number): Contour[] {
  const contours: Point[][] = [];
  let contour: Point[] = [{ x: 0, y: 0 }];
  for (const { command, args } of path) {
    const point = (index: number): Point => ({ x: args[2 * index], y: args[2 * index + 1] });
    const from = contour[contour.length - 1];
    switch (command) {
      case 'moveTo':
        contours.push((contour = [point(0)]));
        break;
      case 'lineTo':
        contour.push(point(0));
        break;
      case 'quadraticCurveTo':
        contour.push(...quadratic(from, point(0), point(1), tolerance));
        break;
      case 'bezierCurveTo':
        contour.push(...cubic(from, point(0), point(1), point(2), tolerance));
        break;
      case 'closePath':
        break;
    }
  }
  return contours.filter(({ length }) => length > 2);
}
