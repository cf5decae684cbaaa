// Finding the edges that opaque figures share. Most have the same ends, and are found by their middles.
// The rest, as at a T-junction, are found by the line that they lie on.
/* eslint-disable purity/no-argument-mutation -- Edges are made here. */
import type { Contour } from '../../geometry/contours';
import { windingAt } from '../../geometry/overlay';
import type { Point } from '../../geometry/plane';
import { placeKey, pointKey, TOUCH, type Solid } from './solids';

export interface Figure {
  readonly index: number;
  readonly color: string;
  readonly isBox: boolean;
  readonly edges: Edge[];
}

/** Its figure lies to the right, as on a clockwise walk. */
export interface Edge {
  readonly figure: Figure;
  readonly from: Point;
  readonly to: Point;
  readonly length: number;
  /** Its direction, as a vector one pixel long. */
  readonly dx: number;
  readonly dy: number;
  readonly seams: Seam[];
  /** Whether the outline also comes back along it, so that it encloses nothing. */
  isBridge: boolean;
  /** The mean thickness of its figure along it, where that is less than `TOUCH`. */
  thickness: number;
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
/** A figure of more contours is not searched for holes. */
const MAX_CONTOURS = 64;
/** To search more than this would take seconds. */
const MAX_VERTICES = 250_000;

/** How far a point lies along an edge, and how far to its right. */
export const along = ({ from, dx, dy }: Edge, { x, y }: Point): number =>
  (x - from.x) * dx + (y - from.y) * dy;
export const aside = ({ from, dx, dy }: Edge, { x, y }: Point): number =>
  (y - from.y) * dx - (x - from.x) * dy;

/** Whether a solid lies to the right of one of its contours. */
function isClockwise(points: Contour, { contours, isEvenOdd }: Solid): boolean {
  let area = 0;
  for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
    area += a.x * points[i].y - a.y * points[i].x;
  }
  if (contours.length === 1 || contours.length > MAX_CONTOURS) return area > 0;
  const around = contours.reduce(
    (sum, it) => (it === points ? sum : sum + windingAt(it, points[0])),
    0,
  );
  const isHole = isEvenOdd ? around % 2 !== 0 : around === -Math.sign(area);
  return area > 0 !== isHole;
}

function edgesOf(solid: Solid): Edge[] {
  const figure: Figure = { index: solid.index, color: solid.color, isBox: solid.isBox, edges: [] };
  for (const points of solid.contours) {
    const forwards = isClockwise(points, solid);
    for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
      const from = forwards ? a : points[i];
      const to = forwards ? points[i] : a;
      const length = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
      if (length < TOUCH) continue;
      const dx = (to.x - from.x) / length;
      const dy = (to.y - from.y) / length;
      figure.edges.push({
        figure,
        from,
        to,
        length,
        dx,
        dy,
        seams: [],
        isBridge: false,
        thickness: Infinity,
      });
    }
  }
  return figure.edges;
}

/** Middles that lie in one pixel have one key. */
const middleKey = ({ from, to }: Edge): number =>
  pointKey((from.x + to.x) / 8, (from.y + to.y) / 8);
const isSteep = ({ from, to }: Edge): boolean =>
  Math.abs(to.y - from.y) > 1.07 * Math.abs(to.x - from.x);

function lineKey(edge: Edge): number {
  const { from, to } = edge;
  const steep = isSteep(edge);
  const slope = steep ? (to.x - from.x) / (to.y - from.y) : (to.y - from.y) / (to.x - from.x);
  const offset = steep ? from.x - slope * from.y : from.y - slope * from.x;
  return (placeKey(offset) << 11) ^ ((Math.floor(256 * slope + 0.37) & 1023) << 1) ^ Number(steep);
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
  const start = Math.max(0, along(lower, upper.to));
  const end = Math.min(lower.length, along(lower, upper.from));
  const gap = Math.max(Math.abs(aside(lower, upper.from)), Math.abs(aside(lower, upper.to)));
  return end - start < TOUCH || gap > TOUCH ? undefined : { lower, upper, start, end };
}

const coincide = (a: Point, b: Point): boolean => Math.abs(a.x - b.x) + Math.abs(a.y - b.y) < 1e-6;

/** How far the figures of a seam overlap, on average. It is negative for a gap. */
const overlapOf = ({ lower, upper }: Seam): number =>
  (aside(lower, upper.from) + aside(lower, upper.to)) / 2;

/** The far sides of two slivers lie as near each other as the sides that meet, but are no seam. */
const isFacing = (seam: Seam): boolean =>
  overlapOf(seam) < Math.min(seam.lower.thickness, seam.upper.thickness) / 2;

/** Of edges with one middle, the seams that run from end to end. Marks the bridges and slivers among them. */
function wholeSeams(group: readonly Edge[]): Seam[] {
  const seams: Seam[] = [];
  for (let i = 1; i < group.length; i++) {
    for (let j = Math.max(0, i - MAX_COMPARED); j < i; j++) {
      const seam = seamOf(group[j], group[i]);
      if (!seam) continue;
      const { lower, upper, start, end } = seam;
      if (Math.max(lower.length, upper.length) > end - start + 2 * TOUCH) continue;
      if (lower.figure !== upper.figure) seams.push(seam);
      else if (coincide(lower.from, upper.to) && coincide(lower.to, upper.from)) {
        lower.isBridge = upper.isBridge = true;
      } else if (overlapOf(seam) > 0) lower.thickness = upper.thickness = overlapOf(seam);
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

export function seamsBetween(solids: readonly Solid[]): Seam[] {
  const vertexCount = solids
    .flatMap(({ contours }) => contours)
    .reduce((sum, { length }) => sum + length, 0);
  if (solids.length < 2 || vertexCount > MAX_VERTICES) return [];
  const edges: Edge[] = [];
  for (const solid of solids) for (const edge of edgesOf(solid)) edges.push(edge);
  const whole = groupsOf(edges, middleKey).flatMap(wholeSeams).filter(isFacing);
  whole.forEach(record);
  const rest = edges.filter((edge) => edge.seams.length === 0 && !edge.isBridge);
  const partial = groupsOf(rest, lineKey).flatMap(partialSeams).filter(isFacing);
  partial.forEach(record);
  return whole.concat(partial);
}
