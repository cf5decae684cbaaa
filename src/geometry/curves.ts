// Bézier curves as straight pieces.
import type { Point } from './plane';

/** In how many places a curve's bend is measured. */
const SAMPLES = 12;
const MOST_STEPS = 512;

/**
 * How far a straight piece may stray from its curve in a figure whose longer side is `size`: a
 * quarter of a pixel when the figure is drawn 1,000 px large.
 */
export const toleranceAt = (size: number): number => size / 4000;

/**
 * Points along a cubic curve, after `from` and up to `to`, that stay within about `tolerance` of
 * it. They lie close where it bends and far apart where it is straight.
 */
export function cubic(from: Point, c1: Point, c2: Point, to: Point, tolerance: number): Point[] {
  // The curve is from + a t + b t² + c t³.
  const ax = 3 * (c1.x - from.x);
  const ay = 3 * (c1.y - from.y);
  const bx = 3 * (c2.x - c1.x) - ax;
  const by = 3 * (c2.y - c1.y) - ay;
  const cx = to.x - from.x - ax - bx;
  const cy = to.y - from.y - ay - by;
  const mayTurnBack = !(
    goesOn(from, c1, from, to) &&
    goesOn(c1, c2, from, to) &&
    goesOn(c2, to, from, to)
  );

  // A piece of length dt strays by bend × dt² / 8, where bend is the acceleration across the
  // curve. Where the curve may turn back on itself, the acceleration along it counts too.
  const needs: number[] = [];
  let total = 0;
  for (let i = 0; i < SAMPLES; i++) {
    const t = (i + 0.5) / SAMPLES;
    const vx = ax + (2 * bx + 3 * cx * t) * t;
    const vy = ay + (2 * by + 3 * cy * t) * t;
    const px = 2 * bx + 6 * cx * t;
    const py = 2 * by + 6 * cy * t;
    const bend = mayTurnBack
      ? Math.sqrt(px * px + py * py)
      : Math.abs(vx * py - vy * px) / Math.sqrt(vx * vx + vy * vy);
    needs.push(Math.sqrt(bend / (8 * tolerance)) / SAMPLES || 0);
    total += needs[i];
  }

  const steps = total < Infinity ? Math.min(MOST_STEPS, Math.ceil(total)) : 1;
  const points: Point[] = [];
  for (let step = 1, i = 0, before = 0; step < steps; step++) {
    const share = (total * step) / steps;
    while (before + needs[i] < share) before += needs[i++];
    const t = (i + (share - before) / needs[i]) / SAMPLES;
    points.push({
      x: from.x + (ax + (bx + cx * t) * t) * t,
      y: from.y + (ay + (by + cy * t) * t) * t,
    });
  }
  points.push(to);
  return points;
}

/** Whether going from `a` to `b` loses no ground on the way from `from` to `to`. */
function goesOn(a: Point, b: Point, from: Point, to: Point): boolean {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  return (dx !== 0 || dy !== 0) && (b.x - a.x) * dx + (b.y - a.y) * dy >= 0;
}

/** The control point next to `end` of the cubic curve that equals a quadratic one. */
export const cubicControl = (end: Point, control: Point): Point => ({
  x: end.x + ((control.x - end.x) * 2) / 3,
  y: end.y + ((control.y - end.y) * 2) / 3,
});

/** As `cubic`, for a curve with one control point. */
export const quadratic = (from: Point, control: Point, to: Point, tolerance: number): Point[] =>
  cubic(from, cubicControl(from, control), cubicControl(to, control), to, tolerance);
