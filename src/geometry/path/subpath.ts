// Figures made of lines and curves, before they are flattened.
import { limit } from '../../check/expect';
import { boxAround, NO_BOX } from '../boxes';
import type { Contour } from '../contours';
import { extremesOf, pointAt, stepsAlong, toleranceAt, type Curve } from '../curves';
import { IDENTITY, transformPoint } from '../matrix';
import type { Box, Point } from '../plane';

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

/** The same lines and curves, drawn from the end to the start. */
export function reversed({ segments, closed }: Subpath): Subpath {
  const backwards = segments.map((it): Segment => {
    const ends = { from: it.to, to: it.from };
    return isCurve(it) ? { ...ends, c1: it.c2, c2: it.c1 } : ends;
  });
  return { segments: backwards.reverse(), closed };
}

/** The smallest box that holds a figure. With no subpaths, it is at the origin. */
export function boundsOfSubpaths(subpaths: readonly Subpath[]): Box {
  const points: Point[] = [];
  for (const { segments } of subpaths) {
    points.push(segments[0].from);
    for (const segment of segments) {
      if (isCurve(segment)) points.push(...extremesOf(segment));
      points.push(segment.to);
    }
  }
  return points.length > 0 ? boxAround(points) : NO_BOX;
}

/** The longer side of a figure. */
export function sizeOf(subpaths: readonly Subpath[]): number {
  const { w, h } = boundsOfSubpaths(subpaths);
  limitSize(Math.max(w, h));
  return Math.max(w, h);
}

/** Path data for subpaths whose points go through `matrix`. */
export function pathDataOf(subpaths: readonly Subpath[], matrix = IDENTITY): string {
  const pair = (point: Point): string => {
    const { x, y } = transformPoint(matrix, point);
    return `${+x.toPrecision(9)} ${+y.toPrecision(9)}`;
  };
  const command = (it: Segment): string =>
    isCurve(it) ? `C${pair(it.c1)} ${pair(it.c2)} ${pair(it.to)}` : `L${pair(it.to)}`;
  return subpaths
    .map(({ segments, closed }) => {
      return `M${pair(segments[0].from)}${segments.map(command).join('')}${closed ? 'Z' : ''}`;
    })
    .join('');
}

/** The contours that fill a figure. By default they are smooth in proportion to its size. */
export function flattened(
  subpaths: readonly Subpath[],
  tolerance = toleranceAt(sizeOf(subpaths)),
): Contour[] {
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
