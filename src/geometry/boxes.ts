import type { Box, Point } from './plane';

export const NO_BOX: Box = { x: 0, y: 0, w: 0, h: 0 };

export function boxAround(points: readonly Point[]): Box {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (let i = 0; i < points.length; i++) {
    const { x, y } = points[i];
    if (x < left) left = x;
    if (x > right) right = x;
    if (y < top) top = y;
    if (y > bottom) bottom = y;
  }
  return { x: left, y: top, w: right - left, h: bottom - top };
}

export const overlaps = (a: Box, b: Box): boolean =>
  a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

export const contains = (outer: Box, inner: Box): boolean =>
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.w <= outer.x + outer.w &&
  inner.y + inner.h <= outer.y + outer.h;

/** What two boxes share. Its size is 0 if they do not overlap. */
export function intersection(a: Box, b: Box): Box {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const w = Math.max(0, Math.min(a.x + a.w, b.x + b.w) - x);
  return { x, y, w, h: Math.max(0, Math.min(a.y + a.h, b.y + b.h) - y) };
}

export function union(a: Box, b: Box): Box {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return { x, y, w: Math.max(a.x + a.w, b.x + b.w) - x, h: Math.max(a.y + a.h, b.y + b.h) - y };
}

export const grown = ({ x, y, w, h }: Box, across: number, down = across): Box => ({
  x: x - across,
  y: y - down,
  w: w + 2 * across,
  h: h + 2 * down,
});

export const hasArea = ({ w, h }: Box): boolean => w > 0 && h > 0;

/** The box that a contour is, if it is one with horizontal and vertical sides. */
export function asBox(points: readonly Point[]): Box | undefined {
  if (points.length !== 4) return undefined;
  const [a, b, c, d] = points;
  const startsAcross = a.y === b.y && b.x === c.x && c.y === d.y && d.x === a.x;
  const startsDown = a.x === b.x && b.y === c.y && c.x === d.x && d.y === a.y;
  return startsAcross || startsDown ? boxAround(points) : undefined;
}

/** The whole pixels that a box touches. */
export function wholePixels(box: Box): Box {
  const x = Math.floor(box.x);
  const y = Math.floor(box.y);
  return { x, y, w: Math.ceil(box.x + box.w) - x, h: Math.ceil(box.y + box.h) - y };
}

/** The corners of a box, clockwise from the top left. */
export const cornersOf = ({ x, y, w, h }: Box): Point[] => [
  { x, y },
  { x: x + w, y },
  { x: x + w, y: y + h },
  { x, y: y + h },
];
