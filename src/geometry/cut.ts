// Cutting contours to a box or to a convex figure.
import { arc } from './curves';
import { inverse, transformPoints, type Matrix } from './matrix';
import type { Box, Point } from './plane';

/** The part of a contour on one side of a line. It keeps the winding of every point there. */
function cut(points: readonly Point[], axis: 'x' | 'y', edge: number, side: 1 | -1): Point[] {
  const kept: Point[] = [];
  const inside = (point: Point): boolean => (point[axis] - edge) * side >= 0;
  points.forEach((to, i) => {
    const from = points.at(i - 1) as Point;
    if (inside(from) !== inside(to)) {
      // Measured from the nearer end, and in halves, so that far ends neither blur nor overflow.
      const [a, b] =
        Math.abs(from[axis] - edge) < Math.abs(to[axis] - edge) ? [from, to] : [to, from];
      const t = (edge / 2 - a[axis] / 2) / (b[axis] / 2 - a[axis] / 2) || 0;
      const along = (other: 'x' | 'y'): number =>
        a[other] + (b[other] / 2 - a[other] / 2) * (2 * t);
      kept.push(axis === 'x' ? { x: edge, y: along('y') } : { x: along('x'), y: edge });
    }
    if (inside(to)) kept.push(to);
  });
  return kept;
}

/** The part of a contour in a box. */
export const cutToBox = (points: readonly Point[], { x, y, w, h }: Box): Point[] =>
  cut(cut(cut(cut(points, 'x', x, 1), 'x', x + w, -1), 'y', y, 1), 'y', y + h, -1);

/** A contour that matches a circle within a box. Only the arc that faces the box is traced. */
export function circleNear(circle: Point & { readonly r: number }, box: Box): Point[] {
  const [dx, dy] = [box.x + box.w / 2 - circle.x, box.y + box.h / 2 - circle.y];
  const [distance, reach] = [Math.hypot(dx, dy), Math.hypot(box.w, box.h)];
  const r = Math.min(circle.r, distance + reach);
  const facing = Math.atan2(dy, dx);
  const spread = distance > reach ? Math.asin(reach / distance) : Math.PI;
  const rim = arc(circle, r, facing - spread, facing + spread, Math.min(r, reach) / 100_000);
  return spread < Math.PI ? [{ x: circle.x, y: circle.y }, ...rim] : rim;
}

/** Whether a contour turns one way only. */
export function isConvex(points: readonly Point[]): boolean {
  let totalAngle = 0;
  let [left, right] = [false, false];
  for (let i = 0; i < points.length; i++) {
    const a = points[i];
    const b = points[(i + 1) % points.length];
    const c = points[(i + 2) % points.length];
    const cross = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
    const angle = Math.atan2(cross, (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y));
    if (angle > 1e-6) right = true;
    if (angle < -1e-6) left = true;
    totalAngle += angle;
  }
  // A star turns one way too, but goes round more than once.
  return !(left && right) && Math.abs(totalAngle) < 3 * Math.PI;
}

/** The area within a contour. It is negative for one that runs anticlockwise. */
export function areaOf(points: readonly Point[]): number {
  let area = 0;
  for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
    area += ((a.x + points[i].x) * (points[i].y - a.y)) / 2;
  }
  return area;
}

/** The part of a contour within a convex one. */
export function cutToConvex(points: readonly Point[], convex: readonly Point[]): readonly Point[] {
  const side = areaOf(convex) > 0 ? 1 : -1;
  return convex.reduce((kept, b, i) => {
    const a = convex.at(i - 1) as Point;
    if (a.x === b.x && a.y === b.y) return kept;
    // In these coordinates the edge is the x axis.
    const along: Matrix = [b.x - a.x, b.y - a.y, a.y - b.y, b.x - a.x, a.x, a.y];
    return transformPoints(along, cut(transformPoints(inverse(along), kept), 'y', 0, side));
  }, points);
}

/** Whether any edge of a contour passes through the inside of a box. */
export function passesThrough(points: readonly Point[], { x, y, w, h }: Box): boolean {
  for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
    const b = points[i];
    if (Math.max(a.x, b.x) <= x || Math.min(a.x, b.x) >= x + w) continue;
    if (Math.max(a.y, b.y) <= y || Math.min(a.y, b.y) >= y + h) continue;
    // The box's middle must be nearer to the edge's line than its furthest corner is to the middle.
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    const away = Math.abs(dx * (y + h / 2 - a.y) - dy * (x + w / 2 - a.x));
    if (!(away >= (Math.abs(dx) * h + Math.abs(dy) * w) / 2)) return true;
  }
  return false;
}
