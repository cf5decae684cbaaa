// A small scene must not buy unbounded work. Effort is counted in painted pixels, of a nanosecond or
// a few each, before anything is painted.
import { boundsOf, intersection } from '../scene/bounds';
import { checked, limit } from '../scene/expect';
import { MAX_WORK } from '../scene/limits';
import type { Box, Polygon, Shape, Text } from '../scene/shapes';
import { isPrintableAscii } from '../scene/text';

/** For each row of pixels that an edge crosses. */
const EDGE_ROW = 32;
/** For each character that resvg may have to shape and outline. */
const CHARACTER = 5_000;

/** resvg keeps a row's edges sorted as it goes down, so edges that may cross cost their square. */
function polygonWork({ points }: Polygon, height: number): number {
  let rows = 0;
  for (let i = 0, from = points[points.length - 1]; i < points.length; from = points[i++]) {
    rows += Math.min(height, Math.abs(points[i].y - from.y));
  }
  return rows * EDGE_ROW + (points.length * rows) / Math.max(1, height);
}

/** Marks pile up on one spot, so beyond ASCII each character may paint a whole em. */
function textWork({ text, size }: Text, area: number): number {
  const perCharacter = isPrintableAscii(text) ? 0 : text.length + Math.min(area, size * size) / 4;
  return text.length * (CHARACTER + perCharacter);
}

export function workOf(shape: Shape, clip: Box): number {
  const { w, h } = intersection(boundsOf(shape), clip);
  const area = (w + 1) * (h + 1);
  switch (shape.tag) {
    case 'Rect':
      return area;
    case 'Pixels':
      return 2 * area;
    case 'Circle':
      return area + 2 * h * EDGE_ROW;
    case 'Polygon':
      return area + polygonWork(shape, h);
    case 'Text':
      return area + textWork(shape, area);
  }
}

export function checkWork(work: number): void {
  if (work <= MAX_WORK) return;
  checked('LIMIT_EXCEEDED', () => limit(Math.round(work), 'scene', MAX_WORK, 'pixels of painting'));
}
