// Every renderer blends one item at a time. So where two share a pixel, half each, a quarter of what
// lies under them still shows. Boxes close that seam by moving their edges, and figures by underlays.
import type { Box } from '../../geometry/plane';
import type { Polygon } from '../../scene/nodes';
import { withBoxesJoined } from './boxes';
import { seamsBetween } from './edges';
import type { Item } from './items';
import { underlaysFor } from './underlays';

/** Items in output pixels, changed so that no seam shows where they meet within `clip`. */
export function withoutSeams<T extends Item>(
  items: readonly T[],
  clip: Box,
): readonly (T | Polygon)[] {
  if (items.length < 2) return items;
  const joined = withBoxesJoined(items);
  const underlays = underlaysFor(seamsBetween(items), clip);
  if (underlays.size === 0) return joined;
  return joined.flatMap((item, index) => {
    const underlay = underlays.get(index);
    return underlay ? [underlay, item] : item;
  });
}
