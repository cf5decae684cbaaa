import { checked, isObject, list, mismatch, within } from '../../check/expect';
import { optionsOf } from '../../check/options';
import { flatten, outlineOf } from '../../geometry/path/outline';
import { limitPoints } from '../../geometry/path/subpath';
import type { Box, Point } from '../../geometry/plane';
import type { StrokeStyle } from '../../geometry/stroke/style';
import { checkPathData, fillRule, holdsScene, length, point, strokeReader } from '../check';
import { outlined, pathAt, pathThrough } from '../figures';
import type { Block, Figure, Group, Path } from '../nodes';
import { blockAt, figureAt } from './arguments';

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
export function path(d: string, color: string, options: PathOptions = {}): Path {
  const rule = checked('INVALID_OPTION', () =>
    fillRule(optionsOf(options, ['rule'], 'path options').rule, 'path rule'),
  );
  checked('INVALID_SCENE', () => checkPathData(d, 'path d'));
  return rule === 'evenodd' ? { ...pathAt(0, 0, d, color), rule } : pathAt(0, 0, d, color);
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

const strokeStyle = /* @__PURE__ */ strokeReader('stroke ');

/** Whether a value is a Scene, a layout's result, or a node other than a figure or an image. */
function isBlock(value: unknown): boolean {
  if (Array.isArray(value)) return isObject(value[0]) && value[0].tag !== undefined;
  if (!isObject(value)) return false;
  return holdsScene(value) || ['Text', 'Glyphs', 'Group'].includes(value.tag as string);
}

function strokedPath(outline: unknown, stroke: StrokeStyle, color: string): Path {
  if (typeof outline === 'string') return { ...pathAt(0, 0, outline, color), stroke };
  if (isObject(outline)) return outlined(figureAt(outline, ''), stroke, color) as Path;
  if (!Array.isArray(outline)) return mismatch(outline, '', 'a shape, points or path data');
  limitPoints(outline.length);
  return { ...pathThrough([list(outline, '', point)], false, color), stroke };
}

/**
 * A line `width` units thick, centred on `outline`: the edge of a figure or a box, an open line through
 * points, or SVG path data. A translucent line is even where it overlaps itself.
 *
 * @example
 * ```ts
 * stroke(circle(50, 50, 40, 'gold'), 4, 'black', { dash: [10, 5] });
 * stroke('M10 80 Q50 0 90 80', 6, 'teal', { cap: 'round' });
 * ```
 */
export function stroke(
  outline: Figure | Box | readonly Point[] | string,
  width: number,
  color: string,
  options?: StrokeOptions,
): Path;
/**
 * One node that outlines all of a block, such as text. Put it under the block.
 *
 * @example
 * ```ts
 * const name = text(10, 40, 'Ada', 'white', 32);
 * const scene = [stroke(name, 4, 'black', { join: 'round' }), name];
 * ```
 */
export function stroke(
  block: Block,
  width: number,
  color: string,
  options?: StrokeOptions,
): Path | Group;
export function stroke(
  outline: unknown,
  width: number,
  color: string,
  options: StrokeOptions = {},
): Path | Group {
  checked('INVALID_SCENE', () => length(width, 'stroke width'));
  const style = checked('INVALID_OPTION', () => {
    const { cap, join, dash } = optionsOf(options, ['cap', 'join', 'dash'], 'stroke options');
    return strokeStyle({ width, cap, join, dash });
  });
  return checked('INVALID_SCENE', () => {
    if (isBlock(outline)) {
      const children = [...blockAt(outline, 'stroke outline').given];
      return { tag: 'Group', children, stroke: { ...style, color } };
    }
    const line = within('stroke outline', () => strokedPath(outline, style, color));
    checkPathData(line.d, 'stroke outline');
    // Only tracing the dashes shows whether there are too many.
    if (style.dash.length > 0) flatten(outlineOf(line.d, line.stroke));
    return line;
  });
}
