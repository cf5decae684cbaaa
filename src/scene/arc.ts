import type { Point } from './shapes';

const MOST_STEPS = 512;

/**
 * Points along a circle from one angle to another, both included. The chords between them stay
 * within `tolerance` of the circle.
 */
export function arc(
  centre: Point,
  r: number,
  from: number,
  to: number,
  tolerance: number,
): Point[] {
  const widest = Math.min(Math.PI / 8, Math.sqrt((8 * tolerance) / Math.abs(r)));
  const steps = Math.min(MOST_STEPS, Math.ceil(Math.abs(to - from) / widest) || 1);
  return Array.from({ length: steps + 1 }, (_, i) => {
    const angle = from + ((to - from) * i) / steps;
    return { x: centre.x + r * Math.cos(angle), y: centre.y + r * Math.sin(angle) };
  });
}
