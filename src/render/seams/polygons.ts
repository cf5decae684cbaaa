// Underlays for Polygons. Under each edge that one shares with another shape goes a thin lozenge, which
// reaches a pixel into both and has the colour of the earlier.
import { unpack } from '../../color/packed';
import { bridged, type Contour } from '../../geometry/contours';
import { TURN } from '../../geometry/curves';
import type { Point } from '../../geometry/plane';
import { polygon } from '../../scene/builders/shapes';
import type { Scene } from '../../scene/nodes';
import { endOf, nearPolygons, outlineOf, sharedEdges, type SharedEdge } from './edges';
import {
  colorNear,
  isOpaquePiece,
  isWithinPixel,
  TOUCH,
  type Piece,
  type Underlay,
} from './underlay';

const distance = (a: Point, b: Point): number => Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);

/** A closed outline that shares some of its edges. */
class Figure {
  /** 1 if its inside lies to the right of its edges, as on a clockwise walk, and else -1. */
  readonly side: number;
  /** How far a lozenge may reach in: a pixel, or less if the figure is thinner than that. */
  private readonly depth: number;
  /** The corners that are in each place. */
  private readonly corners = new Map<number, number[]>();
  private readonly shared = new Set<number>();

  constructor(private readonly points: readonly Point[]) {
    let [doubleArea, perimeter] = [0, 0];
    points.forEach((a, corner) => {
      const b = endOf(points, corner);
      doubleArea += a.x * b.y - a.y * b.x;
      perimeter += distance(a, b);
      const place = a.x + a.y * Math.PI;
      if (!this.corners.get(place)?.push(corner)) this.corners.set(place, [corner]);
    });
    this.side = Math.sign(doubleArea);
    this.depth = Math.min(1, Math.abs(doubleArea) / perimeter);
  }

  /** An edge that is walked there and back has nothing on either side. */
  isBridge(corner: number): boolean {
    const [a, b] = [this.points[corner], endOf(this.points, corner)];
    const leadsBack = (other: number): boolean => distance(endOf(this.points, other), a) === 0;
    return (this.corners.get(b.x + b.y * Math.PI) as number[]).some(leadsBack);
  }

  share(corner: number): void {
    this.shared.add(corner);
  }

  /** The direction of an edge, as a vector one pixel long. */
  heading(corner: number): Point {
    const [a, b] = [this.points[corner], endOf(this.points, corner)];
    const length = distance(a, b);
    return { x: (b.x - a.x) / length, y: (b.y - a.y) / length };
  }

  /**
   * The corner of a lozenge that lies inside this figure, near the end `tip` of a shared stretch of an
   * edge. Where a third shape meets the two, the lozenge fills the whole angle up to it.
   */
  inside(corner: number, tip: Point, otherTip: Point): Point {
    const { points } = this;
    const { x, y } = this.heading(corner);
    const forwards = (otherTip.x - tip.x) * x + (otherTip.y - tip.y) * y > 0;
    const along = forwards ? { x, y } : { x: -x, y: -y };
    const inwards = { x: -y * this.side, y: x * this.side };
    const neighbour = (corner + (forwards ? points.length - 1 : 1)) % points.length;
    const vertex = forwards ? points[corner] : points[neighbour];
    const far = forwards ? points[neighbour] : endOf(points, neighbour);

    // Where this edge goes on beyond the tip, so does the lozenge, to overlap the next.
    let [angle, room] = [(3 * TURN) / 8, distance(tip, vertex)];
    if (room < 2 * TOUCH) [angle, room] = [TURN / 4, Infinity];
    if (room === Infinity && distance(far, vertex) > 0) {
      const [dx, dy] = [far.x - vertex.x, far.y - vertex.y];
      const turn = Math.atan2(dx * inwards.x + dy * inwards.y, dx * along.x + dy * along.y);
      const interior = turn > 0 ? turn : turn + TURN;
      // Along a soft edge that nothing shares, a second coat would show.
      const isSharp = (dx === 0 && !isWithinPixel(far.x)) || (dy === 0 && !isWithinPixel(far.y));
      angle = Math.min(TURN / 3, isSharp || this.shared.has(neighbour) ? interior : interior / 2);
      if (angle < TURN / 4) room = distance(tip, otherTip) / 2 / Math.cos(angle);
      if (angle === interior) room = Math.min(room, distance(far, vertex));
    }
    const reach = Math.min(room, this.depth / Math.sin(angle));
    const [ahead, aside] = [reach * Math.cos(angle), reach * Math.sin(angle)];
    return {
      x: tip.x + along.x * ahead + inwards.x * aside,
      y: tip.y + along.y * ahead + inwards.y * aside,
    };
  }
}

export function polygonUnderlays(shapes: Scene): Underlay[] {
  const indices = nearPolygons(shapes);
  if (indices.length < 2) return [];
  const pieces = indices.map((index) => shapes[index] as Piece);
  const outlines = pieces.map(outlineOf);
  const figures: Figure[] = [];
  const figureOf = (outline: number): Figure =>
    (figures[outline] ??= new Figure(outlines[outline]));

  const isSeam = ({ lower, upper }: SharedEdge): boolean => {
    if (![lower, upper].every(({ outline }) => isOpaquePiece(pieces[outline]))) return false;
    const [under, over] = [figureOf(lower.outline), figureOf(upper.outline)];
    const [a, b] = [under.heading(lower.corner), over.heading(upper.corner)];
    const onOppositeSides = (a.x * b.x + a.y * b.y) * under.side * over.side < 0;
    return onOppositeSides && !under.isBridge(lower.corner) && !over.isBridge(upper.corner);
  };
  const seams = sharedEdges(outlines).filter(isSeam);
  for (const { lower, upper } of seams) {
    figureOf(lower.outline).share(lower.corner);
    figureOf(upper.outline).share(upper.corner);
  }

  const lozenges = new Map<number, Contour[]>();
  for (const { lower, upper, from, to } of seams) {
    // Two boxes get patches instead.
    if ([lower, upper].every(({ outline }) => pieces[outline].tag !== 'Polygon')) continue;
    const [under, over] = [figureOf(lower.outline), figureOf(upper.outline)];
    const lozenge = [
      from,
      over.inside(upper.corner, from, to),
      over.inside(upper.corner, to, from),
      to,
      under.inside(lower.corner, to, from),
      under.inside(lower.corner, from, to),
    ];
    if (!lozenges.get(lower.outline)?.push(lozenge)) lozenges.set(lower.outline, [lozenge]);
  }
  // The lozenges of one shape all wind as it does, and are one Polygon, so they have no seams of their own.
  return [...lozenges].map(([outline, contours]) => {
    const [from, , , to] = contours[0];
    const color = unpack(colorNear(pieces[outline], (from.x + to.x) / 2, (from.y + to.y) / 2));
    return { before: indices[outline], shape: polygon(bridged(contours), color) };
  });
}
