// Choosing the opaque items whose edges are worth searching. Circles, strokes, text and Layers never are.
import { unpack } from '../../color/packed';
import { cornersOf } from '../../geometry/boxes';
import type { Contour } from '../../geometry/contours';
import { transformPoint, transformPoints } from '../../geometry/matrix';
import { outlineOf } from '../../geometry/path/outline';
import type { Point } from '../../geometry/plane';
import { opaqueColorOf } from '../../image/content';
import type { Polygon } from '../../scene/nodes';
import { drawnContours, isBox, isEvenOdd, matrixOf } from '../drawable';
import type { Drawable, PlacedPath } from '../drawable';

/** The item with that index, as the outline of one opaque colour. */
export interface Solid {
  readonly index: number;
  readonly color: string;
  readonly contours: readonly Contour[];
  readonly isBox: boolean;
  readonly isEvenOdd: boolean;
}

/** Edges this near each other, in pixels, are meant to meet. That allows for rounded coordinates. */
export const TOUCH = 1 / 32;
/** A stroke of this many pixels hides the seam under it. */
const HIDING_WIDTH = 1 / 3;
/** Of a Path that repeats, only so many vertices are looked at, however detailed it is. */
const REPEATED_VERTICES = 16;
const UNIT_SQUARE = cornersOf({ x: 0, y: 0, w: 1, h: 1 });

/** Whether a coordinate lies between two pixels, where no seam can show. */
export const isWhole = (place: number): boolean => Math.abs(place - Math.round(place)) < 1 / 512;

/** Hash keys, by quarters of a pixel. The odd offset keeps round numbers away from the borders. */
export const placeKey = (place: number): number => Math.floor(4 * place + 0.37);
export const pointKey = (x: number, y: number): number => (placeKey(x) << 15) ^ placeKey(y);

const isOpaque = (color: string): boolean => color.length === 7;

/** An item's colour if all of it is opaque. Images and gradients give one that is typical of them. */
export function solidColor(item: Drawable): string | undefined {
  if (item.tag === 'Layer') return undefined;
  if (item.tag === 'Gradient') {
    return item.colors.every(isOpaque) ? item.colors[item.colors.length >> 1] : undefined;
  }
  if (item.tag !== 'Pixels') return isOpaque(item.color) ? item.color : undefined;
  const mean = (item.opacity ?? 1) === 1 ? opaqueColorOf(item.image) : undefined;
  return mean === undefined ? undefined : unpack(mean);
}

/** Returns a test of whether the `stroke` of a figure is painted over it. That starts where it does. */
function outlineTest(
  items: readonly Drawable[],
): (figure: Polygon | PlacedPath, index: number) => boolean {
  const strokes = new Map<number, number>();
  items.forEach((item, index) => {
    if (item.tag !== 'Path' || !item.stroke || !isOpaque(item.color)) return;
    const { width, dash } = item.stroke;
    if (dash.length === 0 && width * item.scale >= HIDING_WIDTH)
      strokes.set(pointKey(item.x, item.y), index);
  });
  return (figure, index) => {
    const { x, y } = figure.tag === 'Path' ? figure : figure.points[0];
    const at = strokes.get(pointKey(x, y)) ?? -1;
    if (at < index) return false;
    const { d } = items[at] as PlacedPath;
    return figure.tag === 'Path'
      ? figure.d === d
      : outlineOf(d).segmentCount === figure.points.length;
  };
}

/** The indices of those Paths that have two vertices in common with other Paths, Polygons or boxes. */
function touchingPaths(paths: readonly number[], items: readonly Drawable[]): number[] {
  if (paths.length === 0) return [];
  const keyOf = ({ x, y }: Point): number => pointKey(2 * x, 2 * y);
  const sharedCounts = new Uint32Array(items.length);
  const owners = new Map<number, number>();
  const seen = new Set<string>();
  for (const index of paths) {
    const path = items[index] as PlacedPath;
    const matrix = matrixOf(path);
    let room = seen.has(path.d) ? REPEATED_VERTICES : Infinity;
    seen.add(path.d);
    for (const { segments, closed } of outlineOf(path.d).subpaths) {
      if (room <= 0) break;
      for (let i = closed ? 0 : -1; i < segments.length && room-- > 0; i++) {
        const key = keyOf(transformPoint(matrix, i < 0 ? segments[0].from : segments[i].to));
        const owner = owners.get(key) ?? index;
        owners.set(key, owner);
        if (owner === index) continue;
        sharedCounts[owner]++;
        sharedCounts[index]++;
      }
    }
  }
  for (const item of items) {
    const vertices = item.tag === 'Polygon' ? item.points : isBox(item) ? cornersOf(item) : [];
    for (const vertex of vertices) {
      const owner = owners.get(keyOf(vertex));
      if (owner !== undefined) sharedCounts[owner]++;
    }
  }
  return paths.filter((index) => sharedCounts[index] >= 2);
}

function contoursOf(item: Drawable): readonly Contour[] {
  if (item.tag === 'Pixels' || item.tag === 'Gradient')
    return [transformPoints(matrixOf(item), UNIT_SQUARE)];
  return item.tag === 'Rect' || item.tag === 'Polygon' || item.tag === 'Path'
    ? drawnContours(item, 1)
    : [];
}

/** The indices of the boxes that have a side in line with an edge of the solids, within a pixel. */
function boxesInLine(solids: readonly Solid[], items: readonly Drawable[]): number[] {
  const columns = new Set<number>();
  const rows = new Set<number>();
  for (const points of solids.flatMap(({ contours }) => contours)) {
    for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
      if (Math.abs(a.x - points[i].x) < TOUCH && !isWhole(a.x)) columns.add(placeKey(a.x));
      if (Math.abs(a.y - points[i].y) < TOUCH && !isWhole(a.y)) rows.add(placeKey(a.y));
    }
  }
  const found: number[] = [];
  for (let index = 0; index < items.length && columns.size + rows.size > 0; index++) {
    const item = items[index];
    if (!isBox(item)) continue;
    const { x, y, w, h } = item;
    const inColumn = columns.has(placeKey(x)) || columns.has(placeKey(x + w));
    if (inColumn || rows.has(placeKey(y)) || rows.has(placeKey(y + h))) found.push(index);
  }
  return found;
}

export function solidsOf(items: readonly Drawable[]): Solid[] {
  const solidAt = (index: number): Solid | [] => {
    const item = items[index];
    const color = solidColor(item);
    if (!color) return [];
    const evenOdd = item.tag === 'Path' && isEvenOdd(item);
    return { index, color, contours: contoursOf(item), isBox: isBox(item), isEvenOdd: evenOdd };
  };
  const figures: number[] = [];
  const paths: number[] = [];
  let isOutlined: ReturnType<typeof outlineTest> | undefined;
  items.forEach((item, index) => {
    if ((item.tag === 'Pixels' || item.tag === 'Gradient') && item.linear) figures.push(index);
    const isFilled = item.tag === 'Polygon' || (item.tag === 'Path' && !item.stroke);
    if (!isFilled || !isOpaque(item.color)) return;
    isOutlined ??= outlineTest(items);
    if (!isOutlined(item, index)) (item.tag === 'Path' ? paths : figures).push(index);
  });
  const solids = [...figures, ...touchingPaths(paths, items)].flatMap(solidAt);
  return solids.concat(boxesInLine(solids, items).flatMap(solidAt));
}
