// Simple figures.
import { checked, integer, within } from '../../check/expect';
import { TURN } from '../../geometry/curves';
import { limitPoints } from '../../geometry/path/subpath';
import type { Point } from '../../geometry/plane';
import { pathAt } from '../figures';
import type { Path, Polygon } from '../nodes';
import { checkNumbers } from './arguments';
import { polygon } from './shapes';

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
  const vertices = [
    { x: x1 + dx, y: y1 + dy },
    { x: x2 + dx, y: y2 + dy },
    { x: x2 - dx, y: y2 - dy },
    { x: x1 - dx, y: y1 - dy },
  ];
  return polygon(vertices, color);
}

/** A box with corners of radius `r`, which is at most half the shorter side. */
export function roundRect(
  x: number,
  y: number,
  w: number,
  h: number,
  r: number,
  color: string,
): Path {
  checkNumbers('roundRect', { x, y, w, h }, { r });
  const [width, height] = [Math.abs(w), Math.abs(h)];
  const radius = Math.min(r, width / 2, height / 2);
  const corner = (toX: number, toY: number): string => `A${radius} ${radius} 0 0 1 ${toX} ${toY}`;
  const [right, bottom] = [width - radius, height - radius];
  const d =
    `M${width} ${bottom}${corner(right, height)}H${radius}${corner(0, bottom)}` +
    `V${radius}${corner(radius, 0)}H${right}${corner(width, radius)}Z`;
  return pathAt(Math.min(x, x + w), Math.min(y, y + h), d, color);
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
): Path {
  checkNumbers('wedge', { x, y, from, to }, { r });
  const sweep = to >= from ? Math.min(to - from, TURN) : (TURN - ((from - to) % TURN)) % TURN;
  const rim = (angle: number): string => `${r * Math.cos(angle)} ${r * Math.sin(angle)}`;
  // One arc command cannot draw a whole turn, and is imprecise near a half.
  const arcs = [1, 2, 3].map((i) => `A${r} ${r} 0 0 1 ${rim(from + (sweep * i) / 3)}`);
  return pathAt(x, y, r > 0 ? `M0 0L${rim(from)}${arcs.join('')}Z` : '', color);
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

/** A figure of equal sides, with its vertices `r` from `x`, `y`. The first vertex is at the top. */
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
  const vertices: Point[] = [];
  for (let i = 0; i < sides; i++) {
    const angle = (i * TURN) / sides;
    vertices.push({ x: x + r * Math.sin(angle), y: y - r * Math.cos(angle) });
  }
  return polygon(vertices, color);
}
