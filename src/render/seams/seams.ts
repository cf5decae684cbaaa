// Every renderer blends one shape at a time. So where two share a pixel, half each, a quarter of what
// lies under them still shows. Underlays fill such pixels first, and the shapes stay as they are.
import type { Box } from '../../geometry/plane';
import type { Scene, Shape } from '../../scene/nodes';
import { boxUnderlays } from './boxes';
import { polygonUnderlays } from './polygons';
import { withStandIns } from './stand-ins';

/** Shapes in output pixels, with underlays where opaque ones meet within `clip`. */
export function withoutSeams(shapes: Scene, clip: Box): Scene {
  const pieces = withStandIns(shapes);
  const underlays = polygonUnderlays(pieces).concat(boxUnderlays(pieces, clip));
  if (underlays.length === 0) return shapes;
  underlays.sort((a, b) => a.before - b.before);
  const all: Shape[] = [];
  let next = 0;
  shapes.forEach((shape, i) => {
    while (underlays[next]?.before === i) all.push(underlays[next++].shape);
    all.push(shape);
  });
  return all;
}
