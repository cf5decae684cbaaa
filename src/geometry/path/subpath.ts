// Figures made of lines and curves, before they are flattened.
import { limit } from '../../check/expect';
import { boxAround } from '../boxes';
import type { Contour } from '../contours';
import { pointAt, stepsAlong, toleranceAt, type Curve } from '../curves';
import type { Point } from '../plane';

export interface Line {
  readonly from: Point;
  readonly to: Point;
}

export type Segment = Line | Curve;

/** What a pen draws without being lifted. It has a segment at least; a closed one ends at its start. */
export interface Subpath {
  readonly segments: readonly Segment[];
  readonly closed: boolean;
}

/** Points in one figure that a builder makes. */
const MAX_POINTS = 1_000_000;

/** Scene units across one. Beyond this, arithmetic loses whole units. */
const MAX_SIZE = 1e15;

export const limitSize = (size: number, place = ''): void => limit(size, place, MAX_SIZE, 'units');
export const limitPoints = (count: number): void => limit(count, '', MAX_POINTS, 'points');

export const isCurve = (segment: Segment): segment is Curve => 'c1' in segment;

/** Straight lines through points, of which there is one at least. */
export function polyline(points: readonly Point[], closed: boolean): Subpath {
  const count = closed || points.length === 1 ? points.length : points.length - 1;
  const segments: Line[] = [];
  for (let i = 0; i < count; i++) {
    segments.push({ from: points[i], to: points[(i + 1) % points.length] });
  }
  return { segments, closed };
}

/** About the longer side of a figure. Control points may lie far outside it, so they do not count. */
export function sizeOf(subpaths: readonly Subpath[]): number {
  const points: Point[] = [];
  for (const { segments } of subpaths) {
    points.push(segments[0].from);
    for (const segment of segments) {
      if (isCurve(segment)) points.push(pointAt(segment, 1 / 3), pointAt(segment, 2 / 3));
      points.push(segment.to);
    }
  }
  const { w, h } = boxAround(points);
  const size = Math.max(w, h, 0);
  limitSize(size);
  return size;
}

/** The contours that fill a figure, smooth in proportion to its size. */
export function flattened(subpaths: readonly Subpath[]): Contour[] {
  const tolerance = toleranceAt(sizeOf(subpaths));
  let before = 0;
  return subpaths.map(({ segments }) => {
    const contour = [segments[0].from];
    for (const segment of segments) {
      if (!isCurve(segment)) contour.push(segment.to);
      else for (const t of stepsAlong(segment, tolerance)) contour.push(pointAt(segment, t));
      limitPoints(before + contour.length);
    }
    before += contour.length;
    return contour;
  });
}
