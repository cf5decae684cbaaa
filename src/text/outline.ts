// A glyph's outline as SVG path data.
import { BoundedCache } from '../check/cache';
import type { Matrix } from '../geometry/matrix';
import { EM } from '../scene/nodes';
import type { ShapedGlyph, ShapeOptions } from './engine';

/** A filled part of a glyph. One without a colour takes that of the text. */
export interface Layer {
  /** Path data in whole numbers, `EM` to the em, with y pointing down. */
  readonly outline: string;
  readonly color?: string | undefined;
}

/** A font or the shipped emoji. */
export interface GlyphSource {
  /** Shapes text of one script and one direction, into glyphs from left to right. */
  shape(text: string, options?: ShapeOptions): readonly ShapedGlyph[];
  /** The layers of a glyph, from the bottom up. A space has none. */
  layersOf(id: number): readonly Layer[];
}

/** A glyph of a source that needs no shaping. */
export const plainGlyph = (id: number, advance: number): ShapedGlyph => ({
  id,
  x: 0,
  y: 0,
  advance,
  cluster: 0,
  unsafeToBreak: false,
});

/** A closed contour: the x and y of its start, and then those of the one, two or three points of each line or curve. */
export type GlyphContour = readonly (readonly number[])[];

/** No real glyph reaches further from its origin. */
const FURTHEST = 64 * EM;

export const layerCache = (): BoundedCache<readonly Layer[]> =>
  new BoundedCache(8 << 20, (layers) =>
    layers.reduce((sum, it) => sum + 80 + it.outline.length, 0),
  );

/** `numbers` as path data writes them, where a minus sign needs no space before it. */
const joined = (numbers: readonly number[]): string => numbers.join(' ').replaceAll(' -', '-');

/**
 * A line or a curve in its shortest form. Its points count from the pen, as does the control point
 * `mirrored` that a curve of the same kind before it implies.
 */
function written(steps: readonly number[], mirrored: readonly number[] | undefined): string {
  const [x, y] = steps;
  if (steps.length === 2) return y === 0 ? `h${x}` : x === 0 ? `v${y}` : `l${joined(steps)}`;
  const isSmooth = mirrored?.[0] === x && mirrored[1] === y;
  if (isSmooth) return (steps.length === 4 ? 't' : 's') + joined(steps.slice(2));
  return (steps.length === 4 ? 'q' : 'c') + joined(steps);
}

/** One contour after its start, up to the `z` that closes it. It is empty if it never leaves its start. */
function contourData([start, ...segments]: readonly (readonly number[])[]): string {
  let [x, y] = start;
  let data = '';
  let before: readonly number[] = [];
  segments.forEach((points, n) => {
    const steps = points.map((value, i) => value - (i % 2 ? y : x));
    [x, y] = points.slice(-2);
    const isClosingLine =
      n === segments.length - 1 && steps.length === 2 && x === start[0] && y === start[1];
    if (isClosingLine || steps.every((it) => it === 0)) return;
    const [controlX, controlY, endX, endY] = before.slice(-4);
    data += written(
      steps,
      before.length === steps.length ? [endX - controlX, endY - controlY] : undefined,
    );
    before = steps;
  });
  return data && `${data}z`;
}

/** Transforms contours and writes them as relative path data. It is empty if they enclose nothing. */
export function outlineOf(contours: readonly GlyphContour[], [a, b, c, d, e, f]: Matrix): string {
  const transformed = (value: number, i: number, points: readonly number[]): number => {
    const result = i % 2 ? b * points[i - 1] + d * value + f : a * value + c * points[i + 1] + e;
    if (!(Math.abs(result) < FURTHEST)) throw new Error('A glyph is too large.');
    return Math.round(result);
  };
  const parts: string[] = [];
  // Closing a contour takes the pen back to its start, from which the next move counts.
  let pen: readonly number[] = [0, 0];
  for (const contour of contours) {
    const rounded = contour.map((points) => points.map(transformed));
    const data = contourData(rounded);
    if (!data) continue;
    parts.push(`m${joined([rounded[0][0] - pen[0], rounded[0][1] - pen[1]])}`, data);
    pen = rounded[0];
  }
  return parts.join('');
}
