// Where an outline's mask lies. That depends on the outline alone, and never on the rest of its scene.
import { contains } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import { hasSize, shapeBounds } from '../../scene/bounds';
import { cutFigure } from '../../render/cut';
import type { Circle, Polygon, Text } from '../../scene/nodes';
import { transformed } from '../../scene/transformed';

/** A shape with a curve or a slant, which resvg draws. */
export type Outline = Text | Circle | Polygon;

/**
 * Asks for the mask of an outline within a box of whole pixels, once it is moved by `dx` and `dy`.
 * Only a Text may reach outside the box.
 */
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

/** The longest side of an outline that may be moved, in pixels. */
const SMALL = 128;

/**
 * An outline at a new fraction of a pixel needs a new mask. So a small one moves to the nearest of a few
 * places in each pixel, which is as finely as resvg samples, and a letter or a ball has few masks.
 * This gives the number of those places along a side, or 0 for an outline that stays where it is.
 */
function placesFor(shape: Outline, { w, h }: Box): number {
  if (w > SMALL || h > SMALL) return 0;
  switch (shape.tag) {
    case 'Text':
      // The letters of ASCII are few enough to keep at every offset.
      return shape.text > '\x7f' && shape.text.length === 1 ? 4 : 0;
    case 'Circle':
      return 8;
    case 'Polygon':
      // One with few corners may be a tile, whose edges must go on meeting those of its neighbours.
      return shape.points.length > 6 || w < 8 ? 4 : 0;
  }
}

const shiftOf = (at: number, places: number): number =>
  places && Math.round(at * places) / places - at;

/** `bounds` is where the outline lies before it is moved. */
function requestWithin(
  shape: Outline,
  bounds: Box,
  clip: Box,
  dx: number,
  dy: number,
): MaskRequest | undefined {
  const x = Math.max(Math.floor(bounds.x + dx), clip.x);
  const y = Math.max(Math.floor(bounds.y + dy), clip.y);
  const w = Math.min(Math.ceil(bounds.x + dx + bounds.w), clip.x + clip.w) - x;
  const h = Math.min(Math.ceil(bounds.y + dy + bounds.h), clip.y + clip.h) - y;
  return w > 0 && h > 0 ? { shape, box: { x, y, w, h }, dx, dy } : undefined;
}

/** The request for an outline that lies within `bounds`, if any of it shows within `clip`. */
export function requestFor(shape: Outline, bounds: Box, clip: Box): MaskRequest | undefined {
  const places = placesFor(shape, bounds);
  const dx = shiftOf(shape.tag === 'Polygon' ? bounds.x : shape.x, places);
  // Only a Circle moves up or down. The letters of a line must keep their one baseline.
  const dy = shape.tag === 'Circle' ? shiftOf(shape.y, places) : 0;
  const { x, y, w, h } = bounds;
  if (shape.tag === 'Text' || contains(clip, { x: x + dx, y: y + dy, w, h })) {
    return requestWithin(shape, bounds, clip, dx, dy);
  }
  // resvg would round its own cut differently on each surface.
  const part = cutFigure(transformed(shape, 1, dx, dy) as Circle | Polygon, clip) as Polygon;
  return hasSize(part) ? requestWithin(part, shapeBounds(part), clip, 0, 0) : undefined;
}
