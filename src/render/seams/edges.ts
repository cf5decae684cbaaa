// Finding the edges of different shapes that run along each other.
import { contains, cornersOf, grown } from '../../geometry/boxes';
import type { Box, Point } from '../../geometry/plane';
import { shapeBounds } from '../../scene/bounds';
import type { Scene, Shape } from '../../scene/nodes';
import { checkStretches, isOpaquePiece, isWithinPixel, TOUCH, type Piece } from './underlay';

/** The edge from point number `corner` of outline number `outline` to the next point. */
export interface Edge {
  readonly outline: number;
  readonly corner: number;
}

/** The stretch from `from` to `to` that two edges share. `lower` belongs to the earlier outline. */
export interface SharedEdge {
  readonly lower: Edge;
  readonly upper: Edge;
  readonly from: Point;
  readonly to: Point;
}

type Outline = readonly Point[];

/** Edges are filed under each band of this many pixels that they cross. */
const BAND = 16;
/** An edge is compared with no more than this many that are filed in the same place. */
const MAX_COMPARED = 8;

export const endOf = (points: Outline, corner: number): Point =>
  points[corner + 1 < points.length ? corner + 1 : 0];

export const outlineOf = (piece: Piece): Outline =>
  piece.tag === 'Polygon' ? piece.points : cornersOf(piece);

/** Past these, filing every edge is quicker than comparing shapes in pairs. */
const MAX_PAIRS = 100_000;
const MAX_CORNERS = 256;

/** Whether the outline of a piece may pass through a box. */
function mayEnter(piece: Piece, box: Box): boolean {
  if (piece.tag !== 'Polygon') return !contains(grown(piece, -TOUCH), box);
  const { points } = piece;
  if (points.length > MAX_CORNERS) return true;
  const { x, y, w, h } = box;
  for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
    const b = points[i];
    if ((a.x < x && b.x < x) || (a.x > x + w && b.x > x + w)) continue;
    if ((a.y >= y || b.y >= y) && (a.y <= y + h || b.y <= y + h)) return true;
  }
  return false;
}

const isOpaquePolygon = (shape: Shape): boolean => shape.tag === 'Polygon' && isOpaquePiece(shape);

/**
 * The numbers of the shapes that may share an edge, where one of the two is an opaque Polygon. Most
 * Polygons, such as the letters on a panel, are near no other edge and need no closer look.
 */
export function nearPolygons(shapes: Scene): number[] {
  if (!shapes.some(isOpaquePolygon)) return [];
  const polygons: number[] = [];
  const others: number[] = [];
  shapes.forEach((it, index) => {
    if (isOpaquePolygon(it)) polygons.push(index);
    else if (it.tag === 'Pixels' || (it.tag === 'Rect' && isOpaquePiece(it))) others.push(index);
  });
  const all = polygons.concat(others);
  if (polygons.length * all.length > MAX_PAIRS) return all.sort((a, b) => a - b);

  const boxes = all.map((index) => shapeBounds(shapes[index]));
  const tops = boxes.map(({ y }) => y - TOUCH);
  const bottoms = boxes.map(({ y, h }) => y + h + TOUCH);
  const isNear = all.map(() => false);
  const enters = (i: number, j: number): boolean =>
    mayEnter(shapes[all[i]] as Piece, grown(boxes[j], TOUCH));
  for (let i = 0; i < polygons.length; i++) {
    const { x, y, w, h } = boxes[i];
    for (let j = i + 1; j < all.length; j++) {
      if (tops[j] > y + h || bottoms[j] < y) continue;
      const box = boxes[j];
      if (box.x - TOUCH > x + w || box.x + box.w + TOUCH < x || (isNear[i] && isNear[j])) continue;
      if (w > box.w ? enters(i, j) : enters(j, i)) isNear[i] = isNear[j] = true;
    }
  }
  return all.filter((_, i) => isNear[i]).sort((a, b) => a - b);
}

/** The part of the edge from `a` to `b` that the edge from `c` to `d` runs along, if there is any. */
function overlap(a: Point, b: Point, c: Point, d: Point): [Point, Point] | undefined {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const squared = dx * dx + dy * dy;
  const along = (p: Point): number => ((p.x - a.x) * dx + (p.y - a.y) * dy) / squared;
  const aside = (p: Point): number => ((p.y - a.y) * dx - (p.x - a.x) * dy) / Math.sqrt(squared);
  const [first, second] = [along(c), along(d)];
  const from = Math.max(0, Math.min(first, second));
  const to = Math.min(1, Math.max(first, second));
  if (!((to - from) * Math.sqrt(squared) > TOUCH)) return undefined;
  const gapAt = (t: number): number =>
    Math.abs(aside(c) + ((aside(d) - aside(c)) * (t - first)) / (second - first));
  if (gapAt(from) > TOUCH || gapAt(to) > TOUCH) return undefined;
  const at = (t: number): Point => ({ x: a.x + dx * t, y: a.y + dy * t });
  return [at(from), at(to)];
}

/** A hash table of edges, in which the newest under each key is found first. */
class EdgeTable {
  private readonly heads: Int32Array;
  /** Four numbers for each entry: its key, the entry before it in its slot, its outline and its corner. */
  private readonly entries: Int32Array;
  /** The entry at 0 stands for none. */
  private length = 4;

  constructor(
    count: number,
    private readonly onPair: (lower: Edge, upper: Edge) => void,
  ) {
    this.heads = new Int32Array(1 << (32 - Math.clz32(count)));
    this.entries = new Int32Array(4 * (count + 1));
  }

  /** Files an edge, and reports those of other outlines under the same key. */
  add(key: number, outline: number, corner: number): void {
    const { heads, entries, length } = this;
    const slot = (key >>> 7) & (heads.length - 1);
    for (let at = heads[slot], seen = 0; at > 0 && seen < MAX_COMPARED; at = entries[at + 1]) {
      if (entries[at] !== key) continue;
      seen++;
      if (entries[at + 2] === outline) continue;
      this.onPair({ outline: entries[at + 2], corner: entries[at + 3] }, { outline, corner });
    }
    entries[length] = key;
    entries[length + 1] = heads[slot];
    entries[length + 2] = outline;
    entries[length + 3] = corner;
    heads[slot] = length;
    this.length += 4;
  }
}

/** How many bands the edges cross, at most. */
function maxStretches(outlines: readonly Outline[]): number {
  let count = 0;
  for (const points of outlines) {
    for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
      count += 2 + Math.max(Math.abs(points[i].x - a.x), Math.abs(points[i].y - a.y)) / BAND;
    }
  }
  return Math.ceil(count);
}

/**
 * Where the outlines share an edge within pixels. A flat edge is filed under the columns of BAND pixels
 * that it crosses, and a steep one under such rows, with its slope and its place in the band's middle.
 */
export function sharedEdges(outlines: readonly Outline[]): SharedEdge[] {
  const count = maxStretches(outlines);
  checkStretches(count);
  const shared: SharedEdge[] = [];
  /** The edges that the one at hand has been compared with, for two may meet in many bands. */
  const compared = new Set<number>();
  const table = new EdgeTable(2 * count, (lower, upper) => {
    const id = lower.corner * outlines.length + lower.outline;
    if (compared.has(id)) return;
    compared.add(id);
    const [under, over] = [outlines[lower.outline], outlines[upper.outline]];
    const [a, b] = [under[lower.corner], endOf(under, lower.corner)];
    const ends = overlap(a, b, over[upper.corner], endOf(over, upper.corner));
    if (ends) shared.push({ lower, upper, from: ends[0], to: ends[1] });
  });
  outlines.forEach((points, outline) => {
    for (let corner = 0; corner < points.length; corner++) {
      const a = points[corner];
      const b = endOf(points, corner);
      // The odd numbers keep common slopes and places away from the borders between keys.
      const steep = Math.abs(b.y - a.y) > 1.07 * Math.abs(b.x - a.x);
      const start = steep ? a.y : a.x;
      const end = steep ? b.y : b.x;
      const place = steep ? a.x : a.y;
      const slope = ((steep ? b.x : b.y) - place) / (end - start);
      if (Math.abs(end - start) < TOUCH || (slope === 0 && !isWithinPixel(place))) continue;
      if (compared.size > 0) compared.clear();
      const kind = Math.floor(slope * 4 + 0.513) * 2 + (steep ? 1 : 0);
      const last = Math.floor(Math.max(start, end) / BAND);
      for (let band = Math.floor(Math.min(start, end) / BAND); band <= last; band++) {
        const middle = place + slope * ((band + 0.5) * BAND - start);
        // One that is near the border between two keys is filed under both.
        const highest = Math.floor((middle + TOUCH / 2) * 4 + 0.37);
        for (let step = Math.floor((middle - TOUCH / 2) * 4 + 0.37); step <= highest; step++) {
          table.add(
            Math.imul((step << 16) ^ (band << 5) ^ (kind & 31), 0x9e3779b1),
            outline,
            corner,
          );
        }
      }
    }
  });
  return shared;
}
