// The centre line of a stroke, as short chords with their tangents.
import { pointAt, stepsAlong, velocityAt, type Curve } from '../curves';
import { isCurve, limitPoints, type Subpath } from '../path/subpath';
import type { Point } from '../plane';

/** A straight line, or a part of a curve that is nearly one. */
export interface Chord {
  readonly from: Point;
  readonly to: Point;
  /** The directions of travel at its start and its end, of length 1. A straight chord has one object for both. */
  readonly entry: Point;
  readonly exit: Point;
  readonly length: number;
  /** Whether it starts within a curve, where the join is round whatever the style. */
  readonly smooth: boolean;
}

/** One chord or more, each starting where the one before ends. A dot is one chord of no length. */
export interface Track {
  readonly chords: readonly Chord[];
  readonly closed: boolean;
}

export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;
export const cross = (a: Point, b: Point): number => a.x * b.y - a.y * b.x;

export function direction(x: number, y: number): Point {
  const length = Math.sqrt(x * x + y * y);
  return { x: x / length, y: y / length };
}

/** A track of no length, which is drawn as its two caps. */
const dotAt = (at: Point, heading: Point): Track => ({
  chords: [{ from: at, to: at, entry: heading, exit: heading, length: 0, smooth: false }],
  closed: false,
});

function straight(from: Point, to: Point, smooth: boolean): Chord {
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

/** The cosine of the widest angle between a chord and its curve that counts as a gentle bend. */
const GENTLE = 0.98;

/**
 * Chords that carry the curve's own directions, so that caps and joins are perpendicular to it. Where it
 * bends tighter than the stroke is wide, the inner edge would run backwards and cut a hole; there
 * the chords are straight, with round joins between them.
 */
function curveChords(curve: Curve, radius: number, tolerance: number): Chord[] {
  const chords: Chord[] = [];
  let [from, entry] = [curve.from, headingAt(curve, 0)];
  for (const t of stepsAlong(curve, tolerance)) {
    const [to, exit] = [pointAt(curve, t), headingAt(curve, t)];
    const line = straight(from, to, chords.length > 0);
    const [bendIn, bendOut] = [cross(entry, line.entry), cross(line.entry, exit)];
    const gentle =
      Math.min(dot(entry, line.entry), dot(line.entry, exit)) > GENTLE &&
      radius * (Math.abs(bendIn) + Math.abs(bendOut)) < line.length;
    // An arc is this much longer than its chord, which adds up along a dashed line.
    const length = line.length * (1 + (bendIn + bendOut) ** 2 / 24);
    if (gentle) chords.push({ from, to, entry, exit, length, smooth: line.smooth });
    else if (line.length > 0) chords.push(line);
    from = to;
    entry = exit;
  }
  return chords;
}

/** The track of a stroke that reaches `radius` to each side of a subpath. */
export function trackOf({ segments, closed }: Subpath, radius: number, tolerance: number): Track {
  const chords: Chord[] = [];
  for (const segment of segments) {
    if (isCurve(segment)) chords.push(...curveChords(segment, radius, tolerance));
    else {
      const chord = straight(segment.from, segment.to, false);
      // Relative commands may miss the start by a rounding error, which has no direction to join.
      if (chord.length > tolerance * 1e-6) chords.push(chord);
    }
    limitPoints(chords.length);
  }
  return chords.length > 0 ? { chords, closed } : dotAt(segments[0].from, { x: 1, y: 0 });
}
