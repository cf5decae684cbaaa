// Where the colour changes along a row of cells.

/** The first cell from `from` on that is not `color`, or else `end`. It reads four cells at a time. */
function endOfRun(cells: Int32Array, from: number, end: number, color: number): number {
  let at = from;
  for (; at + 4 <= end; at += 4) {
    const two = (cells[at] ^ color) | (cells[at + 1] ^ color);
    if ((two | (cells[at + 2] ^ color) | (cells[at + 3] ^ color)) !== 0) break;
  }
  while (at < end && cells[at] === color) at++;
  return at;
}

/** Adds the first cell of each run between `start` and `end` to the `count` in `breaks`. Returns the new count. */
export function addBreaks(
  cells: Int32Array,
  start: number,
  end: number,
  breaks: Int32Array,
  count: number,
): number {
  let added = count;
  for (let at = start; at < end;) {
    const color = cells[at];
    breaks[added++] = at;
    if (++at < end && cells[at] === color) at = endOfRun(cells, at + 1, end, color);
  }
  return added;
}
