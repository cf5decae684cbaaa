// Simple figures, each built as one Polygon.
import { checked, integer, within } from '../../check/expect';
import { arc, TURN } from '../../geometry/curves';
import { limitPoints } from '../../geometry/path/subpath';
import type { Point } from '../../geometry/plane';
import type { Polygon } from '../nodes';
import { checkNumbers } from './arguments';
import { polygon } from './shapes';

/** How far a chord may stray from its curve, in scene units: smooth when enlarged ten times. */
const toleranceFor = (r: number): number => Math.min(0.03, r / 200);

/** A straight stroke `width` units thick, with flat ends. */
export function line(
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  width: number,
  color: string,
): Polygon {
  checkNumbers('line', { x1, y1, x2, y2 }, { width });
  const length = Math.hypot(x2 - x1, y2 - y1) || 1;
  const dx = ((y1 - y2) / length) * (width / 2);
  const dy = ((x2 - x1) / length) * (width / 2);
  const corners = [
    { x: x1 + dx, y: y1 + dy },
    { x: x2 + dx, y: y2 + dy },
    { x: x2 - dx, y: y2 - dy },
    { x: x1 - dx, y: y1 - dy },
  ];
  return polygon(corners, color);
}

/** A box with corners of radius `r`, which is at most half the shorter side. */
export function roundRect(
  x: number,
  y: number,
  w: number,
  h: number,
  r: number,
  color: string,
): Polygon {
  checkNumbers('roundRect', { x, y, w, h }, { r });
  const radius = Math.min(r, Math.abs(w) / 2, Math.abs(h) / 2);
  const [left, right] = [Math.min(x, x + w) + radius, Math.max(x, x + w) - radius];
  const [top, bottom] = [Math.min(y, y + h) + radius, Math.max(y, y + h) - radius];
  const centres = [
    { x: right, y: bottom },
    { x: left, y: bottom },
    { x: left, y: top },
    { x: right, y: top },
  ];
  const corners = centres.map((centre, i) =>
    radius
      ? arc(centre, radius, (i * TURN) / 4, ((i + 1) * TURN) / 4, toleranceFor(radius))
      : centre,
  );
  return polygon(([] as Point[]).concat(...corners), color);
}

/**
 * A slice of a disc, clockwise from the angle `from` to the angle `to`. Angles are radians and 0
 * points right, as in a canvas `arc`.
 */
export function wedge(
  x: number,
  y: number,
  r: number,
  from: number,
  to: number,
  color: string,
): Polygon {
  checkNumbers('wedge', { x, y, from, to }, { r });
  const sweep = to >= from ? Math.min(to - from, TURN) : (TURN - ((from - to) % TURN)) % TURN;
  const rim = arc({ x, y }, r, from, from + sweep, toleranceFor(r));
  return polygon([{ x, y }, ...rim], color);
}

/** An arrow's head, in widths of its shaft. */
const HEAD = { length: 2.5, width: 3 };

/**
 * An arrow from `x1`, `y1` with its tip at `x2`, `y2`. Its shaft is `width` units thick, and its head
 * three times that. An arrow too short for such a head is made thinner.
 */
export function arrow(
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  width: number,
  color: string,
): Polygon {
  checkNumbers('arrow', { x1, y1, x2, y2 }, { width });
  const length = Math.hypot(x2 - x1, y2 - y1);
  const shaft = Math.min(width, length / HEAD.length);
  if (shaft === 0) return polygon([], color);
  const [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
  const at = (back: number, aside: number): Point => ({
    x: x2 - dx * back - dy * aside,
    y: y2 - dy * back + dx * aside,
  });
  const [neck, barb, edge] = [shaft * HEAD.length, (shaft * HEAD.width) / 2, shaft / 2];
  const half = (side: number): Point[] => [
    at(length, side * edge),
    at(neck, side * edge),
    at(neck, side * barb),
  ];
  return polygon([...half(-1), at(0, 0), ...half(1).reverse()], color);
}

/** A figure of equal sides, with its corners `r` from `x`, `y`. The first corner is at the top. */
export function regularPolygon(
  x: number,
  y: number,
  r: number,
  sides: number,
  color: string,
): Polygon {
  checkNumbers('regularPolygon', { x, y }, { r });
  checked('INVALID_SCENE', () =>
    within('regularPolygon sides', () => limitPoints(integer(sides, '', 3))),
  );
  const corners = Array.from({ length: sides }, (_, i) => ({
    x: x + r * Math.sin((i * TURN) / sides),
    y: y - r * Math.cos((i * TURN) / sides),
  }));
  return polygon(corners, color);
}
