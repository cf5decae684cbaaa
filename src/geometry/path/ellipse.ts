// Arcs of ellipses as cubic curves.
import { TURN, type Curve } from '../curves';
import type { Point } from '../plane';
import type { Segment } from './subpath';

/** The arc command of path data: which ellipse, and which of the four ways round it. */
interface Arc {
  readonly rx: number;
  readonly ry: number;
  readonly degrees: number;
  readonly large: boolean;
  readonly clockwise: boolean;
}

/**
 * Curves of a quarter turn at most, which sweep from the angle `start` on a circle of radius 1.
 * `stretch` maps a step along that circle to a step along the ellipse.
 */
function curves(
  from: Point,
  to: Point,
  start: number,
  sweep: number,
  stretch: (x: number, y: number) => Point,
): Curve[] {
  const count = Math.ceil(Math.abs(sweep) / (TURN / 4) - 1e-6) || 1;
  const step = sweep / count;
  const handle = (4 / 3) * Math.tan(step / 4);
  const ahead = (point: Point, angle: number, distance: number): Point => {
    const { x, y } = stretch(-Math.sin(angle) * distance, Math.cos(angle) * distance);
    return { x: point.x + x, y: point.y + y };
  };
  const result: Curve[] = [];
  let at = from;
  for (let i = 0; i < count; i++) {
    const angle = start + i * step;
    const end = i === count - 1 ? to : ahead(at, angle + step / 2, 2 * Math.sin(step / 2));
    const [c1, c2] = [ahead(at, angle, handle), ahead(end, angle + step, -handle)];
    result.push({ from: at, c1, c2, to: end });
    at = end;
  }
  return result;
}

/** An arc between two points, by SVG's rules: radii that are too small grow, and 0 gives a line. */
export function arcBetween(from: Point, to: Point, arc: Arc): Segment[] {
  const [rx, ry] = [Math.abs(arc.rx), Math.abs(arc.ry)];
  // An arc of no length is a line of no length, as in Chromium, so that a stroke draws its caps.
  if (rx === 0 || ry === 0 || (from.x === to.x && from.y === to.y)) return [{ from, to }];
  const [cos, sin] = [Math.cos((arc.degrees / 360) * TURN), Math.sin((arc.degrees / 360) * TURN)];

  // The chord, in the plane where the ellipse is a circle of radius 1.
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const chord = { x: (dx * cos + dy * sin) / rx, y: (dy * cos - dx * sin) / ry };
  const halfChord = Math.hypot(chord.x, chord.y) / 2;
  const growth = Math.max(1, halfChord);
  const small = 2 * Math.asin(Math.min(1, halfChord));
  const way = arc.clockwise ? 1 : -1;
  const sweep = way * (arc.large ? TURN - small : small);
  // Halfway along, the arc runs parallel to its chord.
  const middle = Math.atan2(chord.y, chord.x) - (way * TURN) / 4;
  return curves(from, to, middle - sweep / 2, sweep, (x, y) => ({
    x: growth * (x * rx * cos - y * ry * sin),
    y: growth * (x * rx * sin + y * ry * cos),
  }));
}
