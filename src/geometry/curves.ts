// Arcs and Bézier curves as straight lines.
import type { Point } from './plane';

export const TURN = 2 * Math.PI;
const MAX_STEPS = 512;

/** How many chords it takes to stay within `tolerance` of an arc that sweeps an angle. */
export function arcSteps(r: number, sweep: number, tolerance: number): number {
  const widest = Math.min(Math.PI / 8, Math.sqrt((8 * tolerance) / Math.abs(r)));
  return Math.min(MAX_STEPS, Math.ceil(Math.abs(sweep) / widest) || 1);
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

/** A cubic Bézier curve, with the control points `c1` and `c2`. */
export interface Curve {
  readonly from: Point;
  readonly c1: Point;
  readonly c2: Point;
  readonly to: Point;
}

/** In how many places a curve's bend is measured. */
const SAMPLES = 12;

/**
 * How far a chord may stray from its curve in a figure whose longer side is `size`: a
 * quarter of a pixel when the figure is drawn 1,000 px large.
 */
export const toleranceAt = (size: number): number => size / 4000;

/** The point of a curve at `t`, which runs from 0 to 1. */
export function pointAt({ from, c1, c2, to }: Curve, t: number): Point {
  if (t === 1) return to;
  const [b, c, d] = [3 * (1 - t) * (1 - t) * t, 3 * (1 - t) * t * t, t * t * t];
  return {
    x: from.x + b * (c1.x - from.x) + c * (c2.x - from.x) + d * (to.x - from.x),
    y: from.y + b * (c1.y - from.y) + c * (c2.y - from.y) + d * (to.y - from.y),
  };
}

/** The points between a curve's ends at which it runs horizontally or vertically. */
export function extremesOf(curve: Curve): Point[] {
  const { from, c1, c2, to } = curve;
  const roots = (['x', 'y'] as const).flatMap((axis) => {
    // The velocity along the axis is 3 (a t² + 2 b t + c). This form of its roots holds for a = 0 too.
    const c = c1[axis] - from[axis];
    const b = c2[axis] - c1[axis] - c;
    const a = to[axis] - c2[axis] - 2 * b - c;
    const q = -b - (b < 0 ? -1 : 1) * Math.sqrt(b * b - a * c);
    return [q / a, c / q];
  });
  return roots.filter((t) => t > 1e-9 && t < 1 - 1e-9).map((t) => pointAt(curve, t));
}

/** How fast, and which way, the point of a curve moves at `t`. */
export function velocityAt({ from, c1, c2, to }: Curve, t: number): Point {
  const [a, b, c] = [3 * (1 - t) * (1 - t), 6 * (1 - t) * t, 3 * t * t];
  return {
    x: a * (c1.x - from.x) + b * (c2.x - c1.x) + c * (to.x - c2.x),
    y: a * (c1.y - from.y) + b * (c2.y - c1.y) + c * (to.y - c2.y),
  };
}

const accelerationAt = ({ from, c1, c2, to }: Curve, t: number): Point => ({
  x: 6 * ((1 - t) * (from.x - 2 * c1.x + c2.x) + t * (c1.x - 2 * c2.x + to.x)),
  y: 6 * ((1 - t) * (from.y - 2 * c1.y + c2.y) + t * (c1.y - 2 * c2.y + to.y)),
});

/** Whether a curve is sure to turn by no more than about a right angle. */
function turnsLittle({ from, c1, c2, to }: Curve): boolean {
  const agree = (a: Point, b: Point, c: Point, d: Point): boolean =>
    (b.x - a.x) * (d.x - c.x) + (b.y - a.y) * (d.y - c.y) >= 0;
  return agree(from, c1, c1, c2) && agree(c1, c2, c2, to) && agree(from, c1, c2, to);
}

/**
 * The values of `t`, after 0 and up to 1, at which to cut a curve so that the chords stay within
 * about `tolerance` of it, or twice that in a tiny hook.
 * They lie close where it bends and far apart where it is straight.
 */
export function stepsAlong(curve: Curve, tolerance: number): number[] {
  // A chord of length dt strays by bend × dt² / 8, where bend is the acceleration across the
  // curve. Where the curve may turn back on itself, the acceleration along it counts too.
  const mayTurnBack = !turnsLittle(curve);
  /** How many chords each sampled part of the curve needs. */
  const densities: number[] = [];
  for (let i = 0; i < SAMPLES; i++) {
    const v = velocityAt(curve, (i + 0.5) / SAMPLES);
    const a = accelerationAt(curve, (i + 0.5) / SAMPLES);
    const bend = mayTurnBack
      ? Math.sqrt(a.x * a.x + a.y * a.y)
      : Math.abs(v.x * a.y - v.y * a.x) / Math.sqrt(v.x * v.x + v.y * v.y);
    densities.push(Math.sqrt(bend / (8 * tolerance)) / SAMPLES || 0);
  }
  const total = densities.reduce((sum, density) => sum + density);

  const count = total < Infinity ? Math.min(MAX_STEPS, Math.ceil(total)) : 1;
  const steps: number[] = [];
  for (let step = 1, i = 0, before = 0; step < count; step++) {
    const target = (total * step) / count;
    for (; before + densities[i] < target; i++) before += densities[i];
    steps.push((i + (target - before) / densities[i]) / SAMPLES);
  }
  steps.push(1);
  return steps;
}

/** The control point next to `end` of the cubic curve that equals a quadratic one. */
export const cubicControl = (end: Point, control: Point): Point => ({
  x: end.x + ((control.x - end.x) * 2) / 3,
  y: end.y + ((control.y - end.y) * 2) / 3,
});
