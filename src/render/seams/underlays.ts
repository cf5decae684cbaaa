// Under each seam between figures goes a strip in the colour of the earlier one, which reaches a pixel
// to either side. It is trimmed to that figure and the later ones, so it paints nothing outside them.
import { boxAround, cornersOf, grown, overlaps, union } from '../../geometry/boxes';
import { bridged, type Contour } from '../../geometry/contours';
import { clamp, type Box, type Point } from '../../geometry/plane';
import { polygon } from '../../scene/builders/shapes';
import type { Polygon } from '../../scene/nodes';
import { along, aside, type Edge, type Figure, type Seam } from './edges';
import { isWhole, TOUCH } from './solids';

/** How far a strip reaches beyond its seam, in pixels. */
const REACH = 1;
/** How far a strip keeps from a soft outer edge, where a second coat would show. */
const MARGIN = 0.5;
/** A strip that is near more edges than this is left out: no seam could be seen among them. */
const MAX_NEAR = 1024;
/** The edges to look at for one picture. Where it has very many seams, each gets fewer than MAX_NEAR. */
const MAX_LOOKS = 8_000_000;
/** So few edges are quicker to look at than to index. */
const FEW = 16;

/** Edges by their bounds, so that a long outline is not searched whole for each of its seams. */
interface Tree {
  readonly box: Box;
  readonly edges: readonly Edge[];
  readonly halves: readonly Tree[];
}

const boundsOf = ({ from, to }: Edge): Box => boxAround([from, to]);

function treeOf(edges: readonly Edge[]): Tree {
  if (edges.length <= FEW) return { box: edges.map(boundsOf).reduce(union), edges, halves: [] };
  const middle = edges.length >> 1;
  const halves = [treeOf(edges.slice(0, middle)), treeOf(edges.slice(middle))];
  return { box: union(halves[0].box, halves[1].box), edges: [], halves };
}

function edgesIn({ box, edges, halves }: Tree, area: Box, limit: number): readonly Edge[] {
  if (!overlaps(box, area)) return [];
  if (halves.length === 0) return edges;
  const first = edgesIn(halves[0], area, limit);
  return first.length > limit ? first : first.concat(edgesIn(halves[1], area, limit));
}

const trees = new WeakMap<Figure, Tree>();

/** The point that lies `x` along an edge and `y` to its right. */
const pointAt = ({ from, dx, dy }: Edge, x: number, y: number): Point => ({
  x: from.x + x * dx - y * dy,
  y: from.y + x * dy + y * dx,
});

/** The edges of a figure that may lie near a seam. */
function edgesNear(figure: Figure, { lower, start, end }: Seam, limit: number): readonly Edge[] {
  if (figure.edges.length <= FEW) return figure.edges;
  const tree = trees.get(figure) ?? treeOf(figure.edges);
  trees.set(figure, tree);
  const ends = [pointAt(lower, start, 0), pointAt(lower, end, 0)];
  return edgesIn(tree, grown(boxAround(ends), 2 * REACH), limit);
}

const isBetweenPixels = ({ from, to }: Edge): boolean =>
  (Math.abs(from.x - to.x) < TOUCH && isWhole(from.x)) ||
  (Math.abs(from.y - to.y) < TOUCH && isWhole(from.y));

const figureAcross = (edge: Edge, { lower, upper }: Seam): Figure =>
  (lower === edge ? upper : lower).figure;

/** Whether an edge is shared, from `start` to `end` along it, with figures that are not before `first`. */
function isInner(edge: Edge, start: number, end: number, first: Figure): boolean {
  let shared = 0;
  for (const seam of edge.seams) {
    if (figureAcross(edge, seam).index < first.index) continue;
    // The upper edge of a seam runs the other way.
    const origin = along(edge, seam.lower.from);
    const from = seam.lower === edge ? seam.start : origin - seam.end;
    const to = seam.lower === edge ? seam.end : origin - seam.start;
    shared += Math.max(0, Math.min(to, end) - Math.max(from, start));
  }
  return shared > Math.max(0, end - start - 2 * TOUCH);
}

/** An edge that a strip must not cross. It lies within the strip from `first` to `last` along the seam. */
interface Wall {
  readonly edge: Edge;
  readonly first: number;
  readonly last: number;
}

/** The walls around a seam's strip, unless there are more than `limit` edges to look at. */
function wallsAround(seam: Seam, limit: number): Wall[] | undefined {
  const { lower, upper, start, end } = seam;
  const walls: Wall[] = [];
  /** This grows as the strip crosses inner edges. */
  const figures = [lower.figure, upper.figure];
  let count = 0;
  for (const figure of figures) {
    for (const edge of edgesNear(figure, seam, limit)) {
      if (++count > limit) return undefined;
      if (edge === lower || edge === upper || edge.isBridge) continue;
      const y1 = aside(lower, edge.from);
      const y2 = aside(lower, edge.to);
      if ((y1 > REACH && y2 > REACH) || (y1 < -REACH && y2 < -REACH)) continue;
      // The part of the edge that lies within the strip's width, as distances along the edge.
      const run = y1 === y2 ? 0 : edge.length / (y2 - y1);
      const enters = run * (clamp(y1, -REACH, REACH) - y1);
      const leaves = edge.length + run * (clamp(y2, -REACH, REACH) - y2);
      const cosine = edge.dx * lower.dx + edge.dy * lower.dy;
      const x1 = along(lower, edge.from) + cosine * enters;
      const x2 = x1 + cosine * (leaves - enters);
      const first = x1 < x2 ? x1 : x2;
      const last = x1 < x2 ? x2 : x1;
      if (last < start - REACH || first > end + REACH) continue;
      if (!isInner(edge, enters, leaves, lower.figure)) {
        walls.push({ edge, first, last });
        continue;
      }
      for (const shared of edge.seams) {
        const next = figureAcross(edge, shared);
        if (next.index > lower.figure.index && !figures.includes(next)) figures.push(next);
      }
    }
  }
  return walls;
}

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

function stripUnder(seam: Seam, walls: readonly Wall[], clip: Box): Contour {
  const { lower, start, end } = seam;
  let left = start - REACH;
  let right = end + REACH;
  const limits: ((point: Point) => number)[] = [];
  for (const { edge, first, last } of walls) {
    const isSoft = edge.seams.length === 0 && !isBetweenPixels(edge);
    const margin = isSoft && overlaps(boundsOf(edge), grown(clip, -TOUCH)) ? MARGIN : 0;
    if (last < start + TOUCH) left = Math.max(left, last + margin);
    else if (first > end - TOUCH) right = Math.min(right, first - margin);
    else {
      // An edge at the far side of a gap faces away from the seam.
      const side = aside(edge, pointAt(lower, (start + end) / 2, 0)) < -TOUCH ? -1 : 1;
      const depth = (point: Point): number => side * aside(edge, point) - margin;
      limits.push(depth);
      // A thin figure's strip reaches out by twice its thickness, or the figure would look thicker.
      const mirrored = (point: Point): Point =>
        pointAt(lower, along(lower, point), -aside(lower, point) / 2);
      if (edge.figure === lower.figure) limits.push((point) => depth(mirrored(point)));
    }
  }
  if (right <= left) return [];
  const corners = cornersOf({ x: left, y: -REACH, w: right - left, h: 2 * REACH });
  const whole: Contour = corners.map(({ x, y }) => pointAt(lower, x, y));
  return limits.reduce(trimmed, whole);
}

/** By the index of an item, what to paint just before it: its strips, as one Polygon. */
export function underlaysFor(seams: readonly Seam[], clip: Box): Map<number, Polygon> {
  const limit = Math.min(MAX_NEAR, MAX_LOOKS / seams.length);
  const strips = new Map<Figure, Contour[]>();
  for (const seam of seams) {
    const { lower, upper } = seam;
    if ((lower.figure.isBox && upper.figure.isBox) || isBetweenPixels(lower)) continue;
    const walls = wallsAround(seam, limit);
    const strip = walls ? stripUnder(seam, walls, clip) : [];
    if (strip.length < 3) continue;
    const own = strips.get(lower.figure) ?? [];
    own.push(strip);
    strips.set(lower.figure, own);
  }
  const underlays = new Map<number, Polygon>();
  for (const [{ index, color }, own] of strips) underlays.set(index, polygon(bridged(own), color));
  return underlays;
}
