// Every renderer blends one item at a time. So where two share a pixel, half each, a quarter of what
// lies under them still shows. Boxes close that seam by moving their edges, and figures by underlays.
import type { Box } from '../../geometry/plane';
import type { Drawable } from '../drawable';
import { withBoxesJoined } from './boxes';
import { seamsBetween } from './edges';
import { solidsOf } from './solids';
import { underlaysFor } from './underlays';

/** Items in output pixels, changed so that no seam shows where they meet within `clip`. */
export function withoutSeams(items: readonly Drawable[], clip: Box): readonly Drawable[] {
  if (items.length < 2) return items;
  const joined = withBoxesJoined(items);
  const underlays = underlaysFor(seamsBetween(solidsOf(items)), clip);
  if (underlays.size === 0) return joined;
  return joined.flatMap((item, index) => {
    const underlay = underlays.get(index);
    return underlay ? [underlay, item] : item;
  });
}
