import type { Point } from './plane';

export const TURN = 2 * Math.PI;
const MOST_STEPS = 512;

/** How many chords it takes to stay within `tolerance` of an arc that sweeps an angle. */
export function arcSteps(r: number, sweep: number, tolerance: number): number {
  const widest = Math.min(Math.PI / 8, Math.sqrt((8 * tolerance) / Math.abs(r)));
  return Math.min(MOST_STEPS, Math.ceil(Math.abs(sweep) / widest) || 1);
}

/** Points along a circle from one angle to another, both included. */
export function arc(
  centre: Point,
  r: number,
  from: number,
  to: number,
  tolerance: number,
): Point[] {
  const steps = arcSteps(r, to - from, tolerance);
  const points: Point[] = [];
  for (let i = 0; i <= steps; i++) {
    const angle = from + ((to - from) * i) / steps;
    points.push({ x: centre.x + r * Math.cos(angle), y: centre.y + r * Math.sin(angle) });
  }
  return points;
}
