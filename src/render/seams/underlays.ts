// Under each seam between figures goes a strip in the colour of the earlier one, which reaches a pixel
// to either side. It is trimmed to that figure and the later ones, so it paints nothing outside them.
import { boxAround, cornersOf, grown, overlaps, union } from '../../geometry/boxes';
import { bridged, type Contour } from '../../geometry/contours';
import type { Box, Point } from '../../geometry/plane';
import { polygon } from '../../scene/builders/shapes';
import type { Polygon } from '../../scene/nodes';
import { seenFrom, type Edge, type Figure, type Seam } from './edges';
import { isWhole, TOUCH } from './items';

/** How far a strip reaches beyond its seam, in pixels. */
const REACH = 1;
/** How far a strip keeps from a soft outer edge, where a second coat would show. */
const MARGIN = 0.5;
/** A strip that is near more edges than this is left out: no seam could be seen among them. */
const MAX_NEAR = 1024;

/** Edges by their bounds, so that a long outline is not searched whole for each of its seams. */
interface Tree {
  readonly box: Box;
  readonly edges: readonly Edge[];
  readonly halves: readonly Tree[];
}

function treeOf(edges: readonly Edge[]): Tree {
  if (edges.length <= 8) {
    const ends = edges.map(({ from }) => from).concat(edges.map(({ to }) => to));
    return { box: boxAround(ends), edges, halves: [] };
  }
  const middle = edges.length >> 1;
  const halves = [treeOf(edges.slice(0, middle)), treeOf(edges.slice(middle))];
  return { box: union(halves[0].box, halves[1].box), edges: [], halves };
}

/** The edges that may lie within an area. */
function edgesNear({ box, edges, halves }: Tree, area: Box): readonly Edge[] {
  if (!overlaps(box, area)) return [];
  if (halves.length === 0) return edges;
  const first = edgesNear(halves[0], area);
  return first.length > MAX_NEAR ? first : first.concat(edgesNear(halves[1], area));
}

const isBetweenPixels = ({ from, to }: Edge): boolean =>
  (Math.abs(from.x - to.x) < TOUCH && isWhole(from.x)) ||
  (Math.abs(from.y - to.y) < TOUCH && isWhole(from.y));

/** The part of a convex outline in which `depth` is positive. */
function trimmed(outline: Contour, depth: (point: Point) => number): Contour {
  const kept: Point[] = [];
  for (let i = 0, a = outline[outline.length - 1]; i < outline.length; a = outline[i++]) {
    const b = outline[i];
    const t = depth(a) / (depth(a) - depth(b));
    if (t > 0 && t < 1) kept.push({ x: a.x + t * (b.x - a.x), y: a.y + t * (b.y - a.y) });
    if (depth(b) >= 0) kept.push(b);
  }
  return kept;
}

/** The figures across an edge, if they line all of it and none comes before `first`. */
function figuresAcross(edge: Edge, first: number): Figure[] | undefined {
  const figures: Figure[] = [];
  let open = edge.length;
  for (const { lower, upper, start, end } of edge.seams) {
    const { figure } = lower === edge ? upper : lower;
    if (figure.index < first) continue;
    figures.push(figure);
    open -= end - start;
  }
  return open < 2 * TOUCH && figures.length > 0 ? figures : undefined;
}

/** The strip under a seam, as seen from its lower edge. */
function stripUnder(seam: Seam, clip: Box, treeFor: (figure: Figure) => Tree): Contour {
  const { lower, upper, start, end } = seam;
  const ends = [placed(lower, { x: start, y: 0 }), placed(lower, { x: end, y: 0 })];
  const area = grown(boxAround(ends), 2 * REACH);
  if (!overlaps(area, clip)) return [];
  let left = start - REACH;
  let right = end + REACH;
  const limits: ((point: Point) => number)[] = [];
  // Both lists grow as the strip crosses into further figures.
  const figures = [lower.figure, upper.figure];
  const near = edgesNear(treeFor(lower.figure), area).concat(
    edgesNear(treeFor(upper.figure), area),
  );
  for (const edge of near) {
    if (near.length > MAX_NEAR) return [];
    if (edge === lower || edge === upper || edge.isBridge) continue;
    const a = seenFrom(lower, edge.from);
    const b = seenFrom(lower, edge.to);
    if (Math.min(a.y, b.y) > REACH || Math.max(a.y, b.y) < -REACH) continue;
    // The stretch of the strip's length in which the edge lies within its width.
    const xAt = (p: Point): number =>
      Math.abs(p.y) <= REACH
        ? p.x
        : a.x + ((Math.sign(p.y) * REACH - a.y) * (b.x - a.x)) / (b.y - a.y);
    const first = Math.min(xAt(a), xAt(b));
    const last = Math.max(xAt(a), xAt(b));
    if (last < start - REACH || first > end + REACH) continue;

    const across = figuresAcross(edge, lower.figure.index);
    for (const figure of across ?? []) {
      if (figures.includes(figure)) continue;
      figures.push(figure);
      near.push(...edgesNear(treeFor(figure), area));
    }
    if (across) continue;
    const isSoft = edge.seams.length === 0 && !isBetweenPixels(edge);
    const margin =
      isSoft && overlaps(boxAround([edge.from, edge.to]), grown(clip, -TOUCH)) ? MARGIN : 0;
    if (last < start + TOUCH) left = Math.max(left, last + margin);
    else if (first > end - TOUCH) right = Math.min(right, first - margin);
    else {
      const inside = (x: number, y: number): number =>
        ((y - a.y) * (b.x - a.x) - (x - a.x) * (b.y - a.y)) / edge.length;
      // An edge at the far side of a gap faces away from the seam.
      const side = inside((start + end) / 2, 0) < -TOUCH ? -1 : 1;
      const depth = (x: number, y: number): number => side * inside(x, y) - margin;
      limits.push(({ x, y }) => depth(x, y));
      // A thin figure reaches no further out than in, or it would look thicker than it is.
      if (edge.figure === lower.figure) limits.push(({ x, y }) => depth(x, -y));
    }
  }
  if (right <= left) return [];
  return limits.reduce(trimmed, cornersOf({ x: left, y: -REACH, w: right - left, h: 2 * REACH }));
}

/** The inverse of `seenFrom`. */
function placed({ from, to, length }: Edge, { x, y }: Point): Point {
  const dx = (to.x - from.x) / length;
  const dy = (to.y - from.y) / length;
  return { x: from.x + x * dx - y * dy, y: from.y + x * dy + y * dx };
}

/** By the index of an item, what to paint just before it: its strips, as one Polygon. */
export function underlaysFor(seams: readonly Seam[], clip: Box): Map<number, Polygon> {
  const trees = new Map<Figure, Tree>();
  const treeFor = (figure: Figure): Tree => {
    if (!trees.has(figure)) trees.set(figure, treeOf(figure.edges));
    return trees.get(figure) as Tree;
  };
  const strips = new Map<Figure, Contour[]>();
  for (const seam of seams) {
    const { lower, upper } = seam;
    if ((lower.figure.isRect && upper.figure.isRect) || isBetweenPixels(lower)) continue;
    const strip = stripUnder(seam, clip, treeFor);
    if (strip.length < 3) continue;
    const own = strips.get(lower.figure) ?? [];
    own.push(strip.map((point) => placed(lower, point)));
    strips.set(lower.figure, own);
  }
  const underlays = new Map<number, Polygon>();
  for (const [{ index, color }, own] of strips) underlays.set(index, polygon(bridged(own), color));
  return underlays;
}
