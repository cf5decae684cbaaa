import { intersection, wholePixels } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import type { Circle, Polygon, Scene, Text } from '../../scene/shapes';

/** A shape with a curve or a slant, which resvg draws. */
export type Outline = Text | Circle | Polygon;

/** Asks for the mask of an outline within a box of whole pixels, once it is moved by `dx` and `dy`. */
export interface MaskRequest {
  readonly shape: Outline;
  readonly box: Box;
  readonly dx: number;
  readonly dy: number;
}

/**
 * How much of each pixel an outline covers. All its places count from the corner of the box that was
 * asked for, and the mask's own box is the part of that which has ink.
 */
export interface Mask extends Box {
  /** The pixels that it covers whole, as runs of three numbers: the row, the first column and the column after the last. */
  readonly solid: Uint16Array;
  /** The pixels that it covers in part, as three numbers each: the row, the column and the coverage, from 1 to 254. */
  readonly edge: Uint16Array;
}

// Where an outline's mask lies. An outline at a new fraction of a pixel needs a new mask. So where that
// would happen too often, it is moved to the nearest quarter of a pixel, which is as finely as resvg
// samples. Then a letter or a ball has only a few masks, wherever it is drawn.

/** The longest side of an outline that may be moved, in pixels. */
const SMALL = 128;
/** A scene with no more Circles and Polygons than this has them all drawn exactly where they are. */
const FEW = 40;

export function isCrowded(shapes: Scene): boolean {
  let outlines = 0;
  return shapes.some(({ tag }) => (tag === 'Circle' || tag === 'Polygon') && ++outlines > FEW);
}

function moves(shape: Outline, { w, h }: Box, crowded: boolean): boolean {
  if (w > SMALL || h > SMALL) return false;
  switch (shape.tag) {
    case 'Text':
      // The letters of ASCII are few enough to keep at every offset.
      return shape.text > '\x7f' && shape.text.length === 1;
    case 'Circle':
      return crowded;
    case 'Polygon':
      // One with few corners may be a tile, whose edges must go on meeting those of its neighbours.
      return crowded && (shape.points.length > 6 || w < 8);
  }
}

const toQuarter = (place: number): number => Math.round(place * 4) / 4 - place;

/** The request for an outline that lies within `bounds`, if any of it shows within `clip`. */
export function requestFor(
  shape: Outline,
  bounds: Box,
  clip: Box,
  crowded: boolean,
): MaskRequest | undefined {
  const snaps = moves(shape, bounds, crowded);
  const dx = snaps ? toQuarter(shape.tag === 'Polygon' ? bounds.x : shape.x) : 0;
  // Only a Circle moves up or down. The letters of a line must keep their one baseline.
  const dy = snaps && shape.tag === 'Circle' ? toQuarter(shape.y) : 0;
  const moved = { x: bounds.x + dx, y: bounds.y + dy, w: bounds.w, h: bounds.h };
  const box = wholePixels(intersection(moved, clip));
  const shows = box.w > 0 && box.h > 0 && box.x < clip.x + clip.w && box.y < clip.y + clip.h;
  return shows ? { shape, box, dx, dy } : undefined;
}
