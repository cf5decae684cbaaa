import { over, type Packed } from '../../color/packed';
import type { Axis } from './axis';

/** A Grid while it is painted. Its cells are packed colours, `columns` to a row. */
export interface Surface {
  readonly across: Axis;
  readonly down: Axis;
  readonly columns: number;
  readonly cells: Int32Array;
}

/** Paints a colour over the cells numbered `from` up to `to`. `alpha` stands in for its own. */
export function blendSpan(
  cells: Int32Array,
  from: number,
  to: number,
  color: Packed,
  alpha: number,
): void {
  if (alpha === 255) {
    // A call to `fill` costs as much as a few dozen stores.
    if (to - from > 32) cells.fill(color, from, to);
    else for (let at = from; at < to; at++) cells[at] = color;
    return;
  }
  for (let at = from; at < to;) {
    const below = cells[at];
    const mixed = over(below, color, alpha);
    do cells[at++] = mixed;
    while (at < to && cells[at] === below);
  }
}
