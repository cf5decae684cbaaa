// A glyph's curves as straight pieces.
import { BoundedCache } from '../check/cache';
import { bridged, type Contour } from '../geometry/contours';
import { cubic, quadratic } from '../geometry/curves';
import type { Point } from '../geometry/plane';
import type { GlyphRun, PathCommand } from './engine';

/** A filled part of a glyph, in the font's units. One without a colour takes that of the text. */
export interface Layer {
  readonly contours: readonly Contour[];
  readonly color?: string | undefined;
}

/** One Polygon of a glyph, as x and y in turn, in ems. One without a colour takes that of the text. */
export interface Outline {
  readonly coordinates: Float32Array;
  readonly color?: string | undefined;
}

/** How far a straight piece may stray from its curve, in ems, for ordinary and for huge letters. */
export const TOLERANCES = { normal: 1 / 1000, fine: 1 / 4000 };
export type Detail = keyof typeof TOLERANCES;

/** A font or the shipped emoji. Lengths are in ems, and y points down. */
export interface GlyphSource {
  /** Shapes text of one script and one direction. */
  shape(text: string, rightToLeft: boolean): GlyphRun;
  /** The Polygons of a glyph, from the bottom up. A space has none. */
  outlinesOf(id: number, detail: Detail): readonly Outline[];
}

/** No real glyph reaches more ems from its origin. */
const FURTHEST = 64;

export const outlineCache = (): BoundedCache<readonly Outline[]> =>
  new BoundedCache(8 << 20, (outlines) =>
    outlines.reduce((sum, it) => sum + 250 + it.coordinates.byteLength, 0),
  );

/** The layers that enclose anything. `em` is in their units. */
export const outlinesOf = (layers: readonly Layer[], em: number): Outline[] =>
  layers.flatMap(({ contours, color }) => {
    const points = bridged(contours);
    const coordinates = new Float32Array(2 * points.length);
    points.forEach(({ x, y }, i) => {
      coordinates[2 * i] = x / em;
      coordinates[2 * i + 1] = -y / em;
    });
    if (!coordinates.every((it) => Math.abs(it) < FURTHEST))
      throw new Error('A glyph is too large.');
    return points.length > 0 ? [{ coordinates, color }] : [];
  });

/** The contours of a path, within `tolerance` of its curves. */
export function contoursOf(path: readonly PathCommand[], tolerance: number): Contour[] {
  const contours: Point[][] = [];
  let contour: Point[] = [{ x: 0, y: 0 }];
  for (const { command, args } of path) {
    const point = (index: number): Point => ({ x: args[2 * index], y: args[2 * index + 1] });
    const from = contour[contour.length - 1];
    switch (command) {
      case 'moveTo':
        contours.push((contour = [point(0)]));
        break;
      case 'lineTo':
        contour.push(point(0));
        break;
      case 'quadraticCurveTo':
        contour.push(...quadratic(from, point(0), point(1), tolerance));
        break;
      case 'bezierCurveTo':
        contour.push(...cubic(from, point(0), point(1), point(2), tolerance));
        break;
      case 'closePath':
        break;
    }
  }
  return contours.filter(({ length }) => length > 2);
}
