// The outlines of paths and basic shapes, and the vertices at which their markers are placed.
import { within } from '../check/expect';
import { arcBetween } from '../geometry/path/ellipse';
import { parsePath, type CommandVisitor } from '../geometry/path/parse';
import { isCurve, polyline, type Segment, type Subpath } from '../geometry/path/subpath';
import type { Box, Point } from '../geometry/plane';
import { STEPS } from './budget';
import type { Instance, Source } from './source';
import { MARKABLE } from './support';
import { segmentCount } from './tree';
import { diagonalOf, lengthOf, numbersIn, resolved, type Length } from './values';
import type { Element } from './xml';

/** A box with corners that are quarters of an ellipse, clockwise. `start` is its first side. */
export function roundedBox({ x, y, w, h }: Box, rx = 0, ry = 0, start = 0): Subpath {
  const [right, bottom] = [x + w, y + h];
  const xs = [x + rx, right - rx, right, right, right - rx, x + rx, x, x];
  const ys = [y, y, y + ry, bottom - ry, bottom, bottom, bottom - ry, y + ry];
  const corner = { rx, ry, degrees: 0, large: false, clockwise: true };
  const segments: Segment[] = [];
  for (let i = start; i < start + 8; i++) {
    const from = { x: xs[i % 8], y: ys[i % 8] };
    const to = { x: xs[(i + 1) % 8], y: ys[(i + 1) % 8] };
    // Corners may take up the whole of a side.
    const hasSide = rx === 0 || Math.abs(to.x - from.x) + Math.abs(to.y - from.y) > (w + h) * 1e-9;
    if (i % 2 === 0 && hasSide) segments.push({ from, to });
    if (i % 2 === 1 && rx > 0) segments.push(...arcBetween(from, to, corner));
  }
  return { segments, closed: true };
}

const parsedPaths = new WeakMap<Element, Subpath[]>();

/** Bad data is refused, where a browser would draw only what comes before the mistake. */
function pathOf(element: Element, { budget }: Source, visit?: CommandVisitor): Subpath[] {
  const data = element.attributes.get('d') ?? '';
  if (data === 'none') return [];
  return within(`${element.place} d`, () =>
    parsePath(data, (command, drawn, end) => {
      // A curve counts twice, for the memory that its control points take.
      budget.spend(STEPS.segment * (drawn.some(isCurve) ? 2 * drawn.length : 1), '');
      visit?.(command, drawn, end);
    }),
  );
}

function pointsOf({ element, style, scope: { view } }: Instance, source: Source): Point[] {
  if (element.name === 'line') {
    const at = (name: string, whole: number): number =>
      resolved(lengthOf(source.attribute(element, name) ?? '', style['font-size']) ?? 0, whole);
    return [1, 2].map((end) => ({ x: at(`x${end}`, view.w), y: at(`y${end}`, view.h) }));
  }
  const numbers = numbersIn(source.attribute(element, 'points'));
  source.budget.spend((numbers.length / 2) * STEPS.segment, element.place);
  const point = (i: number): Point => ({ x: numbers[2 * i], y: numbers[2 * i + 1] });
  return Array.from({ length: numbers.length >> 1 }, (_, i) => point(i));
}

/** The outline of a shape. One that is not drawn, such as a circle of radius 0, has none. */
export function outlineOf(instance: Instance, source: Source): readonly Subpath[] {
  const { element, style, scope } = instance;
  if (element.name === 'path') {
    const subpaths = parsedPaths.get(element) ?? pathOf(element, source);
    parsedPaths.set(element, subpaths);
    source.budget.spend(segmentCount(subpaths) * STEPS.match, element.place);
    return subpaths;
  }
  if (MARKABLE.has(element.name)) {
    const points = pointsOf(instance, source);
    return points.length > 1 ? [polyline(points, element.name === 'polygon')] : [];
  }
  const horizontal = (length: Length | null): number => resolved(length ?? 0, scope.view.w);
  const vertical = (length: Length | null): number => resolved(length ?? 0, scope.view.h);
  let rx = style.rx === null ? vertical(style.ry) : horizontal(style.rx);
  let ry = style.ry === null ? rx : vertical(style.ry);
  if (element.name === 'rect') {
    const [w, h] = [horizontal(style.width), vertical(style.height)];
    const box = { x: horizontal(style.x), y: vertical(style.y), w, h };
    if (!(w > 0 && h > 0)) return [];
    return [rx && ry ? roundedBox(box, Math.min(rx, w / 2), Math.min(ry, h / 2)) : roundedBox(box)];
  }
  if (element.name === 'circle') rx = ry = resolved(style.r, diagonalOf(scope.view));
  const box = { x: horizontal(style.cx) - rx, y: vertical(style.cy) - ry, w: 2 * rx, h: 2 * ry };
  // An ellipse starts at its right, which is where its dashes start.
  return rx > 0 && ry > 0 ? [roundedBox(box, rx, ry, 3)] : [];
}

export interface Vertex {
  readonly at: Point;
  /** The direction of the path there, in radians. At a corner it is halfway between the two sides. */
  readonly angle: number;
}

/** The direction from the first point to the next that differs from it. */
function heading([from, ...others]: readonly Point[]): number {
  const to = others.find(({ x, y }) => x !== from.x || y !== from.y) ?? from;
  return Math.atan2(to.y - from.y, to.x - from.x);
}

const controls = (it: Segment): Point[] =>
  isCurve(it) ? [it.from, it.c1, it.c2, it.to] : [it.from, it.to];

/** The start of a shape and the end of each of its commands. An arc is one command, though several curves. */
export function verticesOf(instance: Instance, source: Source): Vertex[] {
  const vertices: { at: Point; arriving?: number | undefined; leaving?: number | undefined }[] = [];
  let start = 0;
  const visit: CommandVisitor = (command, drawn, at) => {
    if (command === 'M') start = vertices.length;
    if (drawn.length === 0) {
      vertices.push({ at });
      return;
    }
    vertices[vertices.length - 1].leaving = heading(controls(drawn[0]));
    const backwards = controls(drawn[drawn.length - 1]).reverse();
    const arriving = heading(backwards.map(({ x, y }) => ({ x: -x, y: -y })));
    vertices.push({ at, arriving, leaving: command === 'Z' ? vertices[start].leaving : undefined });
    if (command === 'Z') vertices[start].arriving = arriving;
  };
  if (instance.element.name === 'path') pathOf(instance.element, source, visit);
  else {
    for (const { segments, closed } of outlineOf(instance, source)) {
      visit('M', [], segments[0].from);
      segments.forEach((it, i) =>
        visit(closed && i === segments.length - 1 ? 'Z' : 'L', [it], it.to),
      );
    }
  }
  return vertices.map(({ at, arriving, leaving }) => {
    const [from, to] = [arriving ?? leaving ?? 0, leaving ?? arriving ?? 0];
    return { at, angle: (from + to) / 2 + (Math.abs(to - from) > Math.PI ? Math.PI : 0) };
  });
}
