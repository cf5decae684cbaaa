// A Polygon has one outline, but a glyph or a ring has several contours. They are joined by bridges:
// edges that are walked there and back, and so enclose nothing.
import type { Point } from './plane';

/** The vertices of a closed figure, in order. */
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

/** A number for each point, which the points in one place share. */
function vertexIds(points: readonly Point[]): number[] {
  const columns = new Map<number, Map<number, number>>();
  return points.map(({ x, y }, i) => {
    const column = columns.get(x) ?? new Map<number, number>();
    if (!column.has(y)) columns.set(x, column.set(y, i));
    return column.get(y) as number;
  });
}

/** Lists of edges, each under a number. */
class EdgeLists {
  private readonly lists = new Map<number, number[]>();

  add(key: number, edge: number): void {
    const list = this.lists.get(key);
    if (list) list.push(edge);
    else this.lists.set(key, [edge]);
  }

  take(key: number): number | undefined {
    return this.lists.get(key)?.pop();
  }
}

/**
 * The contours of an outline, without its bridges. A bridge is any edge whose exact reverse is there
 * too. That stays so when every point is moved, scaled or rotated alike, or written as JSON.
 */
export function contoursOf(outline: readonly Point[]): Contour[] {
  const count = outline.length;
  // A bridge repeats a vertex, so an outline whose vertices all hash differently has none.
  const hashes = new Set(outline.map(({ x, y }) => x + y * Math.PI));
  if (hashes.size === count) return [outline];

  // Edge number i runs from point i to the next.
  const ids = vertexIds(outline);
  const endOf = (edge: number): number => ids[(edge + 1) % count];
  const done = ids.map((id, edge) => id === endOf(edge));
  const unpaired = new EdgeLists();
  ids.forEach((id, edge) => {
    if (done[edge]) return;
    const reverse = unpaired.take(endOf(edge) * count + id);
    if (reverse === undefined) unpaired.add(id * count + endOf(edge), edge);
    else done[edge] = done[reverse] = true;
  });

  const leaving = new EdgeLists();
  for (let edge = count - 1; edge >= 0; edge--) if (!done[edge]) leaving.add(ids[edge], edge);
  const contours: Contour[] = [];
  for (let first = 0; first < count; first++) {
    if (done[first]) continue;
    const contour: Point[] = [];
    let edge = leaving.take(ids[first]);
    for (; edge !== undefined; edge = leaving.take(endOf(edge))) {
      done[edge] = true;
      contour.push(outline[edge]);
    }
    contours.push(contour);
  }
  // An outline that only goes there and back is a line, not a bridge.
  return contours.length > 0 ? contours : [outline];
}
