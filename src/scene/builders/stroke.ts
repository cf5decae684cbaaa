import {
  checked,
  fail,
  isObject,
  list,
  mismatch,
  nonNegative,
  oneOf,
  string,
  within,
} from '../../check/expect';
import { optionsOf } from '../../check/options';
import { cornersOf } from '../../geometry/boxes';
import { bridged, contoursOf, type Contour } from '../../geometry/contours';
import { overlay } from '../../geometry/overlay';
import { circlePath } from '../../geometry/path/ellipse';
import { parsePath } from '../../geometry/path/parse';
import {
  flattened,
  limitPoints,
  limitSize,
  polyline,
  type Subpath,
} from '../../geometry/path/subpath';
import type { Point } from '../../geometry/plane';
import { CAPS, JOINS } from '../../geometry/stroke/edge';
import { stroked } from '../../geometry/stroke/stroke';
import { hasSize } from '../bounds';
import { point } from '../parse';
import { withHints, type Circle, type Polygon, type Rect } from '../nodes';
import { FIGURES, shapeOf, type Figure } from './arguments';
import { polygon } from './shapes';

/** Contours as one Polygon. */
function joined(contours: readonly Contour[], color: string): Polygon {
  const points = bridged(contours);
  if (points.every(({ x, y }) => Number.isFinite(x) && Number.isFinite(y))) {
    return polygon(points, color);
  }
  return fail('', 'its numbers are too large or too small to work with');
}

/** How {@link path} fills a figure. */
export interface PathOptions {
  /** As SVG's `fill-rule`. `'nonzero'` by default. */
  readonly rule?: 'nonzero' | 'evenodd' | undefined;
}

/**
 * The figure that SVG path data describes. Every command is read.
 *
 * @throws A {@link SceneprintError} that gives the index of the first bad character.
 * @example
 * ```ts
 * path('M50 90 C-30 30 30-10 50 30 C70-10 130 30 50 90Z', 'crimson');
 * path('M0 0H30V30H0Z M10 10H20V20H10Z', 'teal', { rule: 'evenodd' });
 * ```
 */
export function path(d: string, color: string, options: PathOptions = {}): Polygon {
  const rule = checked('INVALID_OPTION', () => {
    const given = optionsOf(options, ['rule'], 'path options');
    return oneOf(given.rule ?? 'nonzero', 'path rule', ['nonzero', 'evenodd']);
  });
  return checked('INVALID_SCENE', () =>
    within('path d', () => {
      const figure = joined(flattened(parsePath(string(d, ''))), color);
      if (rule === 'nonzero') return figure;
      return joined(
        overlay(figure.points, [], (winding) => winding % 2 !== 0),
        color,
      );
    }),
  );
}

/** How {@link stroke} draws a line. Each option means what it does in SVG. */
export interface StrokeOptions {
  /** The ends of the line and of each dash. `'butt'` by default, which adds nothing. */
  readonly cap?: 'butt' | 'round' | 'square' | undefined;
  /** The corners. `'miter'` by default; a miter longer than four widths becomes a bevel. */
  readonly join?: 'miter' | 'round' | 'bevel' | undefined;
  /** The lengths of dashes and gaps in turn, repeated along the line. Solid by default. */
  readonly dash?: readonly number[] | undefined;
}

function edgesOf(figure: Figure): Subpath[] {
  if (figure.tag === 'Polygon') {
    limitPoints(figure.points.length);
    const contours = figure.points.length > 0 ? contoursOf(figure.points) : [];
    return contours.map((contour) => polyline(contour, true));
  }
  if (!hasSize(figure)) return [];
  return [figure.tag === 'Rect' ? polyline(cornersOf(figure), true) : circlePath(figure, figure.r)];
}

function subpathsOf(outline: unknown): Subpath[] {
  if (typeof outline === 'string') return parsePath(outline);
  if (isObject(outline)) return edgesOf(shapeOf(outline, '', FIGURES));
  if (!Array.isArray(outline)) return mismatch(outline, '', 'a shape, points or path data');
  limitPoints(outline.length);
  return outline.length > 0 ? [polyline(list(outline, '', point), false)] : [];
}

/**
 * A line `width` units thick, centred on `outline`: the edge of a shape, an open line through
 * points, or SVG path data. It is one Polygon, so a translucent line is even where it overlaps itself.
 *
 * @example
 * ```ts
 * stroke(circle(50, 50, 40, 'gold'), 4, 'black', { dash: [10, 5] });
 * stroke('M10 80 Q50 0 90 80', 6, 'teal', { cap: 'round' });
 * ```
 */
export function stroke(
  outline: Rect | Circle | Polygon | readonly Point[] | string,
  width: number,
  color: string,
  options: StrokeOptions = {},
): Polygon {
  const style = checked('INVALID_OPTION', () => {
    const { cap, join, dash } = optionsOf(options, ['cap', 'join', 'dash'], 'stroke options');
    return {
      cap: oneOf(cap ?? 'butt', 'stroke cap', CAPS),
      join: oneOf(join ?? 'miter', 'stroke join', JOINS),
      dash: list(dash ?? [], 'stroke dash', (length) => nonNegative(length, '')),
    };
  });
  return checked('INVALID_SCENE', () => {
    limitSize(nonNegative(width, 'stroke width'), 'stroke width');
    const subpaths = within('stroke outline', () => subpathsOf(outline));
    const line = within('stroke', () => joined(stroked(subpaths, { ...style, width }), color));
    return isObject(outline) ? withHints(line, outline as Figure) : line;
  });
}
