import type { Box } from '../../geometry/plane';
import { WALL, type Rows } from './cells';

type Run = readonly [first: number, last: number];

/** The stretches of columns in which both rows are wall. */
function runsOf(upper: string, lower: string): Run[] {
  const runs: Run[] = [];
  const isWall = (x: number): boolean => upper[x] === WALL && lower[x] === WALL;
  for (let x = 0; x < upper.length; x++) {
    if (!isWall(x)) continue;
    const first = x;
    while (isWall(x + 1)) x++;
    runs.push([first, x]);
  }
  return runs;
}

/**
 * The walls as few boxes, measured in cells from centre to centre, so a straight wall has no
 * thickness. Once the view thickens them, boxes overlap wherever walls join, and no seam can show.
 */
export function wallsOf(rows: Rows): Box[] {
  const boxes: Box[] = [];
  /** The boxes that reach down to the current row: the last column and the top, by first column. */
  let open = new Map<number, readonly [last: number, top: number]>();
  rows.forEach((row, y) => {
    const next = new Map<number, readonly [number, number]>();
    for (const [first, last] of runsOf(row, rows[y + 1] ?? '')) {
      const above = open.get(first);
      next.set(first, above?.[0] === last ? above : [last, y]);
    }
    for (const [first, box] of open) {
      const [last, top] = box;
      if (next.get(first) !== box) boxes.push({ x: first, y: top, w: last - first, h: y - top });
    }
    for (const [first, last] of runsOf(row, row)) {
      const covered = open.get(first)?.[0] === last || next.get(first)?.[0] === last;
      if (!covered) boxes.push({ x: first, y, w: last - first, h: 0 });
    }
    open = next;
  });
  return boxes;
}
