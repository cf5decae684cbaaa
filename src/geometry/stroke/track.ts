// The middle line of a stroke, as short pieces that know which way they head.
import { pointAt, stepsAlong, velocityAt, type Curve } from '../curves';
import { isCurve, limitPoints, type Subpath } from '../path/subpath';
import type { Point } from '../plane';

/** A straight line, or a bit of a curve that is nearly one. */
export interface Piece {
  readonly from: Point;
  readonly to: Point;
  /** The directions of travel at its start and its end, of length 1. A straight piece has one object for both. */
  readonly entry: Point;
  readonly exit: Point;
  readonly length: number;
  /** Whether it starts within a curve, where the stroke turns round whatever its join. */
  readonly smooth: boolean;
}

/** A piece at least, each starting where the one before ends. A dot is one piece of no length. */
export interface Track {
  readonly pieces: readonly Piece[];
  readonly closed: boolean;
}

export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;
export const cross = (a: Point, b: Point): number => a.x * b.y - a.y * b.x;

export function direction(x: number, y: number): Point {
  const length = Math.sqrt(x * x + y * y);
  return { x: x / length, y: y / length };
}

/** A track of no length, which is drawn as its two caps. */
const spot = (at: Point, heading: Point): Track => ({
  pieces: [{ from: at, to: at, entry: heading, exit: heading, length: 0, smooth: false }],
  closed: false,
});

function straight(from: Point, to: Point, smooth: boolean): Piece {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.sqrt(dx * dx + dy * dy);
  const heading = { x: dx / length, y: dy / length };
  return { from, to, entry: heading, exit: heading, length, smooth };
}

/** A curve stands still at an end that has its control point on it, so this looks just inside. */
function headingAt(curve: Curve, t: number): Point {
  const { x, y } = velocityAt(curve, t === 0 ? 1e-12 : t === 1 ? 1 - 1e-12 : t);
  return direction(x, y);
}

/** The cosine of the widest angle between a piece and its curve that counts as a gentle bend. */
const GENTLE = 0.98;

/**
 * Pieces that carry the curve's own directions, so that caps and joins stand square to it. Where it
 * bends tighter than the stroke is wide, the inner edge would run backwards and cut a hole; there
 * the pieces are straight, with round turns between them.
 */
function curvePieces(curve: Curve, reach: number, tolerance: number): Piece[] {
  const pieces: Piece[] = [];
  let [from, entry] = [curve.from, headingAt(curve, 0)];
  for (const t of stepsAlong(curve, tolerance)) {
    const [to, exit] = [pointAt(curve, t), headingAt(curve, t)];
    const chord = straight(from, to, pieces.length > 0);
    const [bendIn, bendOut] = [cross(entry, chord.entry), cross(chord.entry, exit)];
    const gentle =
      Math.min(dot(entry, chord.entry), dot(chord.entry, exit)) > GENTLE &&
      reach * (Math.abs(bendIn) + Math.abs(bendOut)) < chord.length;
    // An arc is this much longer than its chord, which adds up along a dashed line.
    const length = chord.length * (1 + (bendIn + bendOut) ** 2 / 24);
    if (gentle) pieces.push({ from, to, entry, exit, length, smooth: chord.smooth });
    else if (chord.length > 0) pieces.push(chord);
    from = to;
    entry = exit;
  }
  return pieces;
}

/** The track of a stroke that reaches `reach` to each side of a subpath. */
export function trackOf({ segments, closed }: Subpath, reach: number, tolerance: number): Track {
  const pieces: Piece[] = [];
  for (const segment of segments) {
    if (isCurve(segment)) pieces.push(...curvePieces(segment, reach, tolerance));
    else {
      const piece = straight(segment.from, segment.to, false);
      // Relative commands may miss the start by a rounding error, which has no direction to join.
      if (piece.length > tolerance * 1e-6) pieces.push(piece);
    }
    limitPoints(pieces.length);
  }
  return pieces.length > 0 ? { pieces, closed } : spot(segments[0].from, { x: 1, y: 0 });
}
