// Where the colour changes along a row of cells.

/**
 * Adds the first cell of each run between `start` and `end` to the `count` in `breaks`, and returns
 * the new count. It takes four cells at a time. `| 0` spares the checks for overflow.
 */
export function addBreaks(
  cells: Int32Array,
  start: number,
  end: number,
  breaks: Int32Array,
  count: number,
): number {
  let added = count | 0;
  let last = ~cells[start];
  let at = start | 0;
  for (const lastFour = (end - 4) | 0; at <= lastFour; at = (at + 4) | 0) {
    const a = cells[at];
    const b = cells[(at + 1) | 0];
    const c = cells[(at + 2) | 0];
    const d = cells[(at + 3) | 0];
    if (((a ^ last) | (b ^ last) | (c ^ last) | (d ^ last)) === 0) continue;
    // Each cell is written down, but counted only if it is a break. In artwork, the processor would
    // guess an `if` wrongly too often.
    breaks[added] = at;
    breaks[(added += Number(a !== last))] = at + 1;
    breaks[(added += Number(b !== a))] = at + 2;
    breaks[(added += Number(c !== b))] = at + 3;
    added += Number(d !== c);
    last = d;
  }
  for (; at < end; last = cells[at++]) if (cells[at] !== last) breaks[added++] = at;
  return added;
}
