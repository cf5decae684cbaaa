// Finding the edges that opaque figures share. Most have the same ends, and are found by their middles.
// The rest, as at a T-junction, are found by the line that they lie on.
/* eslint-disable purity/no-argument-mutation -- Edges are made here. */
import { cornersOf } from '../../geometry/boxes';
import type { Point } from '../../geometry/plane';
import { isPolygon, isRect, isWhole, TOUCH, type Item } from './items';

/** The outline of the item with that index. */
export interface Figure {
  readonly index: number;
  readonly color: string;
  readonly isRect: boolean;
  readonly edges: Edge[];
}

/** Its figure lies to the right, as on a clockwise walk. */
export interface Edge {
  readonly figure: Figure;
  readonly from: Point;
  readonly to: Point;
  readonly length: number;
  readonly seams: Seam[];
  /** Whether the outline also comes back along it, so that it encloses nothing. */
  isBridge: boolean;
}

/** What two edges share, as distances along `lower`, which belongs to the earlier figure. */
export interface Seam {
  readonly lower: Edge;
  readonly upper: Edge;
  readonly start: number;
  readonly end: number;
}

/** An edge is compared with no more than this many others that have the same hash key. */
const MAX_COMPARED = 8;

/** A point as seen from an edge: `x` along it, and `y` into its figure. */
export function seenFrom({ from, to, length }: Edge, { x, y }: Point): Point {
  const dx = (to.x - from.x) / length;
  const dy = (to.y - from.y) / length;
  return { x: (x - from.x) * dx + (y - from.y) * dy, y: (y - from.y) * dx - (x - from.x) * dy };
}

function edgesOf(points: readonly Point[], index: number, color: string, isRect: boolean): Edge[] {
  const figure: Figure = { index, color, isRect, edges: [] };
  let area = 0;
  for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
    area += a.x * points[i].y - a.y * points[i].x;
  }
  for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
    const from = area > 0 ? a : points[i];
    const to = area > 0 ? points[i] : a;
    const length = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
    if (length > TOUCH) figure.edges.push({ figure, from, to, length, seams: [], isBridge: false });
  }
  return figure.edges;
}

// Hash keys. The odd numbers keep common places and slopes away from the borders between keys.
const middleKey = ({ from, to }: Edge): number =>
  ((Math.floor((from.x + to.x) / 2 + 0.37) << 15) ^ Math.floor((from.y + to.y) / 2 + 0.37)) >> 0;
const offsetKey = (offset: number): number => Math.floor(4 * offset + 0.37);
const isSteep = ({ from, to }: Edge): boolean =>
  Math.abs(to.y - from.y) > 1.07 * Math.abs(to.x - from.x);

function lineKey(edge: Edge): number {
  const { from, to } = edge;
  const steep = isSteep(edge);
  const slope = steep ? (to.x - from.x) / (to.y - from.y) : (to.y - from.y) / (to.x - from.x);
  const offset = steep ? from.x - slope * from.y : from.y - slope * from.x;
  return (offsetKey(offset) << 11) ^ ((Math.floor(256 * slope + 0.37) & 1023) << 1) ^ Number(steep);
}

/** The groups of two or more edges that have the same key. */
function groupsOf(edges: readonly Edge[], keyOf: (edge: Edge) => number): Edge[][] {
  const groups = new Map<number, Edge[]>();
  const crowded: Edge[][] = [];
  for (const edge of edges) {
    const key = keyOf(edge);
    const group = groups.get(key);
    if (group) group.push(edge);
    else groups.set(key, [edge]);
    if (group?.length === 2) crowded.push(group);
  }
  return crowded;
}

/** The seam of two edges, if they run along each other with their figures on opposite sides. */
function seamOf(a: Edge, b: Edge): Seam | undefined {
  const lower = a.figure.index < b.figure.index ? a : b;
  const upper = lower === a ? b : a;
  const near = seenFrom(lower, upper.to);
  const far = seenFrom(lower, upper.from);
  const start = Math.max(0, near.x);
  const end = Math.min(lower.length, far.x);
  if (end - start < TOUCH || Math.abs(near.y) > TOUCH || Math.abs(far.y) > TOUCH) return undefined;
  return { lower, upper, start, end };
}

/** Of edges with one middle, the seams that run from end to end. Marks the bridges among them. */
function wholeSeams(group: readonly Edge[]): Seam[] {
  const seams: Seam[] = [];
  for (let i = 1; i < group.length; i++) {
    for (let j = Math.max(0, i - MAX_COMPARED); j < i; j++) {
      const seam = seamOf(group[j], group[i]);
      if (!seam) continue;
      const { lower, upper, start, end } = seam;
      if (Math.max(lower.length, upper.length) > end - start + 2 * TOUCH) continue;
      if (lower.figure === upper.figure) lower.isBridge = upper.isBridge = true;
      else seams.push(seam);
    }
  }
  return seams.filter(({ lower, upper }) => !lower.isBridge && !upper.isBridge);
}

/** Of edges on one line, the seams. */
function partialSeams(group: Edge[]): Seam[] {
  const axis = isSteep(group[0]) ? 'y' : 'x';
  const startOf = ({ from, to }: Edge): number => Math.min(from[axis], to[axis]);
  const endOf = ({ from, to }: Edge): number => Math.max(from[axis], to[axis]);
  const seams: Seam[] = [];
  let open: Edge[] = [];
  for (const edge of group.sort((a, b) => startOf(a) - startOf(b))) {
    open = open.filter((other) => endOf(other) > startOf(edge)).slice(-MAX_COMPARED);
    for (const other of open) {
      const seam = other.figure !== edge.figure && seamOf(other, edge);
      if (seam) seams.push(seam);
    }
    open.push(edge);
  }
  return seams;
}

function record(seam: Seam): void {
  seam.lower.seams.push(seam);
  seam.upper.seams.push(seam);
}

/** The edges of the opaque Rects that have a side in line with one of `edges`, within a pixel. */
function rectEdgesNear(edges: readonly Edge[], items: readonly Item[]): Edge[] {
  const columns = new Set<number>();
  const rows = new Set<number>();
  for (const { from, to } of edges) {
    if (Math.abs(from.x - to.x) < TOUCH && !isWhole(from.x)) columns.add(offsetKey(from.x));
    if (Math.abs(from.y - to.y) < TOUCH && !isWhole(from.y)) rows.add(offsetKey(from.y));
  }
  const near: Edge[] = [];
  for (let index = 0; index < items.length && columns.size + rows.size > 0; index++) {
    const item = items[index];
    if (!isRect(item) || item.color.length > 7) continue;
    const { x, y, w, h } = item;
    const inColumn = columns.has(offsetKey(x)) || columns.has(offsetKey(x + w));
    const inRow = rows.has(offsetKey(y)) || rows.has(offsetKey(y + h));
    if (inColumn || inRow) near.push(...edgesOf(cornersOf(item), index, item.color, true));
  }
  return near;
}

/** The seams between opaque Polygons, and between those and Rects. */
export function seamsBetween(items: readonly Item[]): Seam[] {
  const polygonEdges: Edge[] = [];
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (!isPolygon(item) || item.color.length > 7) continue;
    for (const edge of edgesOf(item.points, index, item.color, false)) polygonEdges.push(edge);
  }
  if (polygonEdges.length === 0) return [];
  const edges = polygonEdges.concat(rectEdgesNear(polygonEdges, items));
  const whole = groupsOf(edges, middleKey).flatMap(wholeSeams);
  whole.forEach(record);
  const rest = edges.filter((edge) => edge.seams.length === 0 && !edge.isBridge);
  const partial = groupsOf(rest, lineKey).flatMap(partialSeams);
  partial.forEach(record);
  return whole.concat(partial);
}
