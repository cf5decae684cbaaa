// A Polygon has one outline, but a letter or a ring has several contours. They are joined by bridges:
// edges that are walked there and back, and so enclose nothing.
import type { Point } from './plane';

/** The corners of a closed figure, in order. */
export type Contour = readonly Point[];

export const samePoint = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;

/**
 * One outline that fills, by the non-zero rule, as the contours do together. A contour may end on
 * its first point or not; one that encloses nothing for lack of points is left out.
 */
export function bridged(contours: readonly Contour[]): Point[] {
  const outline: Point[] = [];
  const wayBack: Point[] = [];
  let last: Point | undefined;
  for (const contour of contours) {
    if (contour.length < 3) continue;
    const start = contour[0];
    const count = contour.length - (samePoint(start, contour[contour.length - 1]) ? 1 : 0);
    if (count < 3) continue;
    if (last) {
      outline.push(last);
      wayBack.push(last);
      // A slanted bridge disturbs Skia's anti-aliasing three times as much as two square legs do.
      if (last.x !== start.x && last.y !== start.y) {
        const corner = { x: last.x, y: start.y };
        outline.push(corner);
        wayBack.push(corner);
      }
    }
    for (let i = 0; i < count; i++) outline.push(contour[i]);
    last = start;
  }
  if (last && wayBack.length > 0) outline.push(last);
  // The outline closes on its first point by itself.
  for (let i = wayBack.length - 1; i > 0; i--) outline.push(wayBack[i]);
  return outline;
}
