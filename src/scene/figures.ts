// The geometry of nodes: as path data, as contours, and as the line along their edges.
import { boxAround, contains, cornersOf } from '../geometry/boxes';
import { contoursOf, type Contour } from '../geometry/contours';
import { arc, TURN } from '../geometry/curves';
import { passesThrough } from '../geometry/cut';
import { IDENTITY, multiply, scaleOf, transformPoints } from '../geometry/matrix';
import type { Matrix } from '../geometry/matrix';
import { windingAt } from '../geometry/overlay';
import { flatten, outlineOf } from '../geometry/path/outline';
import type { Box, Point } from '../geometry/plane';
import { scaledStyle, type StrokeStyle } from '../geometry/stroke/style';
import { EM, withHints } from './nodes';
import type { Figure, Glyphs, Gradient, Path, Pixels, SceneNode } from './nodes';

/** Text and Glyphs get this within a Group that has a `stroke`. Its lengths are in 2,048ths of an em. */
export interface Stroked {
  readonly stroke?: StrokeStyle;
}

export const pathAt = (x: number, y: number, d: string, color: string): Path => ({
  tag: 'Path',
  x,
  y,
  scale: 1,
  d,
  color,
});

/** A board outlines one figure many times in a row, and its path data is written and hashed only once. */
let last = { layout: '', steps: [0], d: '' };

/**
 * Lines through points, as a Path that starts at the first. Equal figures in different places get the
 * same path data, because the noise of arithmetic is rounded off.
 */
export function pathThrough(lines: readonly Contour[], closed: boolean, color: string): Path {
  const drawn = lines.filter(({ length }) => length > 0);
  if (drawn.length === 0) return pathAt(0, 0, '', color);
  const size = drawn.map(boxAround).reduce((most, { w, h }) => Math.max(most, w, h), 1e-290);
  const precision = 10 ** Math.max(0, 6 - Math.floor(Math.log10(size)));
  const [{ x, y }] = drawn[0];
  const steps: number[] = [];
  for (const points of drawn) {
    for (const point of points) {
      steps.push(Math.round((point.x - x) * precision) / precision);
      steps.push(Math.round((point.y - y) * precision) / precision);
    }
  }
  const layout = `${closed} ${drawn.map(({ length }) => length).join()}`;
  if (layout !== last.layout || !steps.every((it, i) => it === last.steps[i])) {
    let end = 0;
    const commands = drawn.map(({ length }) => {
      end += 2 * length;
      return `M${steps.slice(end - 2 * length, end).join(' ')}${closed || length === 1 ? 'Z' : ''}`;
    });
    last = { layout, steps, d: commands.join('') };
  }
  return pathAt(x, y, last.d, color);
}

/** A figure or the box of an image as a filled Path. It starts where SVG starts that shape. */
export function asPath(node: Figure | Pixels | Gradient, color: string): Path {
  switch (node.tag) {
    case 'Path':
      return node.stroke ? pathThrough(contoursUnder(node), true, color) : { ...node, color };
    case 'Polygon':
      return pathThrough(node.points.length > 0 ? contoursOf(node.points) : [], true, color);
    case 'Circle': {
      const half = `A${node.r} ${node.r} 0 0 1`;
      const d = node.r > 0 ? `M${node.r} 0${half} ${-node.r} 0${half} ${node.r} 0Z` : '';
      return pathAt(node.x, node.y, d, color);
    }
    default: {
      const d = node.w > 0 && node.h > 0 ? `M0 0H${node.w}V${node.h}H0Z` : '';
      return pathAt(node.x, node.y, d, color);
    }
  }
}

/** A Path for each glyph of a run. */
export function pathsOf(run: Glyphs & Stroked): Path[] {
  return run.glyphs.map(({ outline, x, y, scale = 1, color = run.color }) => {
    const at = pathAt(run.x + x * run.scale, run.y + y * run.scale, run.outlines[outline], color);
    const path = { ...at, scale: run.scale * scale };
    return run.stroke ? { ...path, stroke: scaledStyle(run.stroke, 1 / scale) } : path;
  });
}

/** From the units of a node's path data to those around the node. */
export const pathMatrix = ({ x, y, scale }: Path | Glyphs): Matrix => [scale, 0, 0, scale, x, y];

/**
 * The contours of a figure under a transform. They are smooth at `density` pixels to a unit, or by
 * default until the figure is about 1,000 px large.
 */
export function contoursUnder(figure: Figure, matrix = IDENTITY, density?: number): Contour[] {
  switch (figure.tag) {
    case 'Rect':
      return [transformPoints(matrix, cornersOf(figure))];
    case 'Polygon':
      return [matrix === IDENTITY ? figure.points : transformPoints(matrix, figure.points)];
    case 'Circle': {
      const tolerance = density ? 1 / (32 * density * scaleOf(matrix)) : figure.r / 8000;
      return [transformPoints(matrix, arc(figure, figure.r, 0, TURN, tolerance).slice(1))];
    }
    case 'Path': {
      const whole = multiply(matrix, pathMatrix(figure));
      const outline = outlineOf(figure.d, figure.stroke);
      const contours = flatten(outline, density && density * scaleOf(whole));
      return contours.map((points) => transformPoints(whole, points));
    }
  }
}

/** A figure with more of these is not searched for what lies within it. */
const MAX_COVER_POINTS = 256;
const MAX_COVER_SEGMENTS = 16;

/** Returns a test of whether a figure is sure to cover all of a box. */
export function coverTest(figure: Figure): (box: Box) => boolean {
  if (figure.tag === 'Rect') return (box) => contains(figure, box);
  if (figure.tag === 'Circle') {
    const isInside = ({ x, y }: Point): boolean =>
      (x - figure.x) ** 2 + (y - figure.y) ** 2 <= figure.r ** 2;
    return (box) => cornersOf(box).every(isInside);
  }
  if (
    figure.tag === 'Path' &&
    (figure.stroke || outlineOf(figure.d).segmentCount > MAX_COVER_SEGMENTS)
  ) {
    return () => false;
  }
  const [points, ...others] = contoursUnder(figure);
  if (!points || others.length > 0 || points.length > MAX_COVER_POINTS) return () => false;
  return (box) =>
    !passesThrough(points, box) &&
    Math.abs(windingAt(points, { x: box.x + box.w / 2, y: box.y + box.h / 2 })) === 1;
}

/** The line along the edges of a node. That of a clipped Group follows its clip. A shadow has none. */
export function outlined(node: SceneNode, style: StrokeStyle, color: string): SceneNode & Stroked {
  switch (node.tag) {
    case 'Text':
      return { ...node, color, stroke: scaledStyle(style, EM / node.size) };
    case 'Glyphs': {
      const glyphs = node.glyphs.map((glyph) => (glyph.color ? { ...glyph, color } : glyph));
      return { ...node, color, glyphs, stroke: scaledStyle(style, 1 / node.scale) };
    }
    case 'Group': {
      const { transform = IDENTITY, opacity = 1, clip, shadow, stroke } = node;
      // The line is squashed with its Group, so it has its width along the axis that is stretched more.
      const inner = scaledStyle(style, 1 / (scaleOf(transform) || 1));
      // The edge of a line lies half of its width further out.
      const wider = { ...inner, width: inner.width + (stroke?.width ?? 0) };
      const visible = clip ? [clip] : node.children;
      const children = shadow ? [] : visible.map((it) => outlined(it, wider, color));
      return { tag: 'Group', children, opacity, transform };
    }
    default: {
      const { x, y, scale, d } = asPath(node, color);
      const stroke = scale === 1 || scale === 0 ? style : scaledStyle(style, 1 / scale);
      return withHints<Path>({ tag: 'Path', x, y, scale, d, color, stroke }, node);
    }
  }
}
