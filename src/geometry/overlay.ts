// Working out the region that a rule picks from two outlines, such as what they share. A horizontal line
// sweeps down the plane and stops wherever an edge starts, ends or crosses another. Between two
// stops the edges keep their order, so counting windings from the left shows which of them bound
// the region.
import { limit } from '../check/expect';
import { MAX_COST, type Budget } from '../check/limits';
import { boxAround } from './boxes';
import { bridged, samePoint, type Contour } from './contours';
import type { Point } from './plane';

/** The effort of tracing one vertex, and of passing one edge at one stop, in painted pixels. */
const VERTEX_COST = 1000;
const STEP_COST = 50;
/** Edges passed at all the stops together: about two seconds. */
const MAX_STEPS = 50_000_000;

/** A stretch of an edge that bounds the region, which lies on its right hand. */
interface Border {
  from: Point;
  to: Point;
  next?: Border | undefined;
}

interface Edge {
  readonly top: Point;
  readonly bottom: Point;
  /** What passing it adds to the winding of the first outline, and of the second. */
  readonly first: number;
  readonly second: number;
  /** Where it is halfway between the current two stops. */
  middle: number;
  /** 1 while the region starts at it, -1 while the region ends at it, and else 0. */
  side: number;
  border?: Border;
}

const xAt = ({ top, bottom }: Edge, y: number): number =>
  y === bottom.y ? bottom.x : top.x + ((bottom.x - top.x) * (y - top.y)) / (bottom.y - top.y);

function edgesOf(outline: readonly Point[], first: number, second: number): Edge[] {
  return outline.flatMap((b, i) => {
    const a = outline.at(i - 1) as Point;
    if (a.y === b.y) return [];
    const [top, bottom, direction] = a.y < b.y ? [a, b, 1] : [b, a, -1];
    return {
      top,
      bottom,
      first: first * direction,
      second: second * direction,
      middle: 0,
      side: 0,
    };
  });
}

/** Follows borders round to closed contours. */
function contoursAlong(borders: readonly Border[]): Contour[] {
  const contours: Contour[] = [];
  for (const start of borders) {
    const points: Point[] = [];
    for (let border = start; border.next;) {
      const { from, to, next } = border;
      points.push(from);
      if (!samePoint(to, next.from)) points.push(to);
      border.next = undefined;
      border = next;
    }
    if (points.length > 2) contours.push(points);
  }
  return contours;
}

type Rule = (first: number, second: number) => boolean;

/** Sweeps the plane. It stops early, with no contours, once it has taken more than `maxSteps`. */
function sweep(
  first: readonly Point[],
  second: readonly Point[],
  isInside: Rule,
  maxSteps: number,
): { steps: number; contours: Contour[] } {
  const edges = [...edgesOf(first, 1, 0), ...edgesOf(second, 0, 1)];
  edges.sort((a, b) => a.top.y - b.top.y);
  const stops = [...new Set(edges.flatMap(({ top, bottom }) => [top.y, bottom.y]))];
  stops.sort((a, b) => a - b);
  const { x, w } = boxAround([...first, ...second]);
  /** Edges that are closer than this lie on each other. */
  const epsilon = (Math.abs(x) + w) * 1e-11;

  const borders: Border[] = [];
  let active: Edge[] = [];
  let steps = 0;
  /** The borders that arrive at the current stop, and those that leave it. */
  let [arriving, leaving]: Border[][] = [[], []];

  /** Sorts the edges below `y`, and returns how far down that order holds, up to `until`. */
  function sortBelow(y: number, until: number): number {
    steps += active.length;
    for (const edge of active) edge.middle = xAt(edge, (y + until) / 2);
    active.sort((a, b) => a.middle - b.middle);
    let end = until;
    for (let i = 1; i < active.length; i++) {
      const above = xAt(active[i], y) - xAt(active[i - 1], y);
      const below = xAt(active[i], until) - xAt(active[i - 1], until);
      if (above > -epsilon && below > -epsilon) continue;
      const crossing = y + ((until - y) * above) / (above - below);
      if (crossing > y && crossing < end) end = crossing;
    }
    return end < until && steps <= maxSteps ? sortBelow(y, end) : until;
  }

  /** Ends an edge's border at `y` if its side changes there, and starts the next. */
  function setSide(index: number, side: number, y: number): void {
    const edge = active[index];
    if (edge.side === side) return;
    const at = { x: xAt(edge, y), y };
    // A border on the region's left runs upwards, so the sweep meets its end first.
    if (edge.border && edge.side !== 0) {
      edge.border[edge.side > 0 ? 'from' : 'to'] = at;
      (edge.side > 0 ? leaving : arriving).push(edge.border);
    }
    edge.side = side;
    if (side === 0) return;
    edge.border = { from: at, to: at };
    borders.push(edge.border);
    (side > 0 ? arriving : leaving).push(edge.border);
  }

  function findSides(y: number): void {
    let [a, b, wasInside] = [0, 0, false];
    for (let from = 0, to = 0; from < active.length; from = to) {
      // Edges that lie on each other, as those of a bridge do, count as one.
      let chosen = from;
      for (; to < active.length && active[to].middle - active[from].middle <= epsilon; to++) {
        a += active[to].first;
        b += active[to].second;
        if (active[to].side !== 0) chosen = to;
      }
      const side = Number(isInside(a, b)) - Number(wasInside);
      for (let i = from; i < to; i++) setSide(i, i === chosen ? side : 0, y);
      wasInside = isInside(a, b);
    }
  }

  for (let stop = 0, added = 0, y = stops[0]; stop < stops.length;) {
    if (y === stops[stop]) {
      for (let i = 0; i < active.length; i++) if (active[i].bottom.y === y) setSide(i, 0, y);
      active = active.filter((edge) => edge.bottom.y > y);
      for (; edges[added]?.top.y === y; added++) active.push(edges[added]);
      stop++;
    }
    const next = sortBelow(y, stops[stop] ?? y);
    if (steps > maxSteps) return { steps, contours: [] };
    findSides(y);
    // Borders that end at one height are joined horizontally, in order from the left.
    arriving.sort((p, q) => p.to.x - q.to.x);
    leaving.sort((p, q) => p.from.x - q.from.x);
    for (let i = 0; i < arriving.length; i++) arriving[i].next = leaving[i];
    [arriving, leaving, y] = [[], [], next];
  }
  return { steps, contours: contoursAlong(borders) };
}

/** Contours around the points at whose two windings `isInside` holds. None crosses another. */
export function overlay(
  first: readonly Point[],
  second: readonly Point[],
  isInside: Rule,
  budget?: Budget,
): Contour[] {
  budget?.spend(VERTEX_COST * (first.length + second.length));
  const maxSteps = budget ? (MAX_COST - budget.spent) / STEP_COST : MAX_STEPS;
  const { steps, contours } = sweep(first, second, isInside, maxSteps);
  if (budget) budget.spend(STEP_COST * steps);
  else limit(steps, '', MAX_STEPS, 'steps of cutting');
  return contours;
}

/** Overlaps are removed from a figure of at most so many vertices, in so many steps for each. */
const [MAX_VERTICES, STEPS_PER_VERTEX] = [512, 32];
/** Rows that are searched for an overlap: one for every 4 units of height, up to this many. */
const MAX_PROBES = 12;

/** The lowest and the highest winding along a horizontal line. */
function windingRange(contours: readonly Contour[], y: number): [number, number] {
  const crossings: { x: number; direction: number }[] = [];
  for (const points of contours) {
    for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
      const b = points[i];
      if (a.y <= y === b.y <= y) continue;
      const x = a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y);
      crossings.push({ x, direction: b.y > a.y ? 1 : -1 });
    }
  }
  if (crossings.length === 2 && crossings[0].x > crossings[1].x) crossings.reverse();
  if (crossings.length > 2) crossings.sort((p, q) => p.x - q.x);
  let [winding, lowest, highest] = [0, 0, 0];
  for (const { direction } of crossings) {
    winding += direction;
    lowest = Math.min(lowest, winding);
    highest = Math.max(highest, winding);
  }
  return [lowest, highest];
}

/**
 * Contours that fill as the given ones do between the heights 0 and `height`, but whose parts neither
 * overlap nor wind in opposite directions. A very detailed figure is returned as it is.
 */
export function withoutOverlaps(
  contours: readonly Contour[],
  height: number,
  evenOdd: boolean,
): readonly Contour[] {
  const vertices = contours.reduce((sum, { length }) => sum + length, 0);
  if (vertices < 4 || vertices > MAX_VERTICES) return contours;
  const probes = Math.min(MAX_PROBES, Math.ceil(height / 4));
  let [lowest, highest] = [0, 0];
  for (let i = 0; i < probes && highest - lowest < 2; i++) {
    const [low, high] = windingRange(contours, ((i + 0.5) * height) / probes);
    lowest = Math.min(lowest, low);
    highest = Math.max(highest, high);
  }
  if (highest - lowest < 2) return contours;
  const isInside: Rule = (winding) => (evenOdd ? winding % 2 : winding) !== 0;
  const maxSteps = STEPS_PER_VERTEX * vertices;
  const swept = sweep(bridged(contours), [], isInside, maxSteps);
  return swept.steps > maxSteps ? contours : swept.contours;
}

/** How many times an outline goes round a point. */
export function windingAt(outline: readonly Point[], { x, y }: Point): number {
  let winding = 0;
  for (let i = 0, a = outline[outline.length - 1]; i < outline.length; a = outline[i++]) {
    const b = outline[i];
    if (a.y <= y === b.y <= y) continue;
    if (a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y) > x) winding += b.y > a.y ? 1 : -1;
  }
  return winding;
}
