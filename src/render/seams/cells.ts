// Finding the pixels in which one box ends and another starts, and the boxes that share each.
import { MAX_SIDE } from '../../check/limits';
import type { Box } from '../../geometry/plane';
import type { Pixels, Rect, Scene, Shape } from '../../scene/nodes';
import { checkStretches, isOpaquePiece, TOUCH } from './underlay';

/** An opaque box of the scene, cut to the picture, with its edges in 256ths of a pixel. */
export interface Tile {
  /** Its number in the scene. */
  readonly index: number;
  readonly shape: Rect | Pixels;
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** The columns of the picture's pixels, or its rows. The buffers serve one picture after another. */
class Lines {
  /** In each line, the least share of a pixel at which a box starts, and the greatest at which one ends. */
  private readonly firstStarts = new Float32Array(MAX_SIDE + 1);
  private readonly lastEnds = new Float32Array(MAX_SIDE + 1);
  /** How many seams lie before each line. */
  private readonly seams = new Int32Array(MAX_SIDE + 2);
  /** 1 where a strip starts, and the number of that strip once they are counted. */
  private readonly strips = new Int32Array(MAX_SIDE + 1);
  private from = 0;
  private to = 0;
  /** Whether in some line a box reaches the start of another. That line is a seam. */
  hasSeam = false;

  open(from: number, length: number): void {
    this.from = from;
    this.to = from + length;
    this.hasSeam = false;
    this.firstStarts.fill(2, from, this.to + 1);
    this.lastEnds.fill(-1, from, this.to + 1);
  }

  edgeAt(place: number): number {
    if (place <= this.from) return this.from;
    return place >= this.to ? this.to : ((place * 256 + 0.5) | 0) / 256;
  }

  addSpan(start: number, end: number): void {
    const { firstStarts, lastEnds } = this;
    const first = start | 0;
    const last = end | 0;
    if (start > first && start - first < firstStarts[first]) firstStarts[first] = start - first;
    if (end > last && end - last > lastEnds[last]) lastEnds[last] = end - last;
    this.hasSeam ||= this.isSeam(first) || this.isSeam(last);
  }

  isSeam(line: number): boolean {
    return this.firstStarts[line] <= this.lastEnds[line] + TOUCH;
  }

  /** Call this once all spans are added. */
  countSeams(): void {
    const { seams, from, to } = this;
    for (let line = from, count = (seams[from] = 0); line <= to; line++) {
      seams[line + 1] = this.isSeam(line) ? ++count : count;
    }
    this.strips.fill(0, from, to + 1);
  }

  crossesSeam(start: number, end: number): boolean {
    return this.seams[Math.ceil(end)] > this.seams[start | 0];
  }

  /** Makes the pixel that an edge lies in a strip of its own. */
  cut(edge: number): void {
    this.strips[edge | 0] = this.strips[Math.ceil(edge)] = 1;
  }

  /** The pixel at which each strip starts, and then the end of the last. */
  countStrips(): number[] {
    const starts: number[] = [];
    for (let line = this.from; line <= this.to; line++) {
      if (this.strips[line] === 1) this.strips[line] = starts.push(line) - 1;
    }
    return starts;
  }

  stripAt(pixel: number): number {
    return this.strips[pixel];
  }
}

let lines: { readonly across: Lines; readonly down: Lines } | undefined;

/** Whether a shape is a box that may be opaque, and may end within a pixel. */
const mayShare = (shape: Shape): shape is Rect | Pixels =>
  (shape.tag === 'Rect' ? shape.color.length === 7 : shape.tag === 'Pixels') &&
  !isWhole(shape as Box);

const isWhole = ({ x, y, w, h }: Box): boolean =>
  (x | 0) === x && (y | 0) === y && (w | 0) === w && (h | 0) === h;

/** Most scenes have no seam, so this first pass makes no objects. */
function markSeams(shapes: Scene, across: Lines, down: Lines): void {
  for (let index = 0; index < shapes.length; index++) {
    const shape = shapes[index];
    if (!mayShare(shape)) continue;
    across.addSpan(across.edgeAt(shape.x), across.edgeAt(shape.x + shape.w));
    down.addSpan(down.edgeAt(shape.y), down.edgeAt(shape.y + shape.h));
  }
}

/** The opaque boxes that lie on a seam, topmost first. */
function tilesOf(shapes: Scene, across: Lines, down: Lines): Tile[] {
  across.countSeams();
  down.countSeams();
  const tiles: Tile[] = [];
  for (let index = shapes.length - 1; index >= 0; index--) {
    const shape = shapes[index];
    if (!mayShare(shape)) continue;
    const left = across.edgeAt(shape.x);
    const right = across.edgeAt(shape.x + shape.w);
    const top = down.edgeAt(shape.y);
    const bottom = down.edgeAt(shape.y + shape.h);
    if (!across.crossesSeam(left, right) && !down.crossesSeam(top, bottom)) continue;
    const edges = left + top + right + bottom;
    const isPartial = (left | 0) + (top | 0) + (right | 0) + (bottom | 0) < edges;
    if (isPartial && right > left && bottom > top && isOpaquePiece(shape)) {
      tiles.push({ index, shape, left, top, right, bottom });
    }
  }
  return tiles;
}

/**
 * Visits each box of whole pixels on a seam that several opaque boxes cover in part, row by row. They
 * cover all of its pixels alike, and come topmost first.
 */
export function eachSharedCell(
  shapes: Scene,
  clip: Box,
  visit: (cell: Box, tiles: readonly Tile[]) => void,
): void {
  if (!shapes.some(mayShare)) return;
  const { across, down } = (lines ??= { across: new Lines(), down: new Lines() });
  across.open(clip.x, clip.w);
  down.open(clip.y, clip.h);
  markSeams(shapes, across, down);
  if (!across.hasSeam && !down.hasSeam) return;
  const tiles = tilesOf(shapes, across, down);
  if (tiles.length < 2) return;
  for (const { left, top, right, bottom } of tiles) {
    across.cut(left);
    across.cut(right);
    down.cut(top);
    down.cut(bottom);
  }
  const [xs, ys] = [across.countStrips(), down.countStrips()];

  let searched = 0;
  const rows = ys.map((): Tile[] => []);
  for (const tile of tiles) {
    const first = down.stripAt(tile.top | 0);
    const end = down.stripAt(Math.ceil(tile.bottom));
    const columns = across.stripAt(Math.ceil(tile.right)) - across.stripAt(tile.left | 0);
    checkStretches((searched += end - first + columns));
    for (let row = first; row < end; row++) rows[row].push(tile);
  }

  const isSeamColumn = xs.map((x) => across.isSeam(x));
  /** For each column, the last row in which a tile was found, that tile, and all if there are several. */
  const foundIn = xs.map(() => -1);
  const topmost = xs.map(() => tiles[0]);
  const sharing = xs.map((): Tile[] | undefined => undefined);
  let sharedColumns: number[] = [];
  const add = (row: number, column: number, tile: Tile): void => {
    if (foundIn[column] !== row) {
      foundIn[column] = row;
      topmost[column] = tile;
      sharing[column] = undefined;
    } else if (!sharing[column]?.push(tile)) {
      sharing[column] = [topmost[column], tile];
      sharedColumns.push(column);
    }
  };
  for (let row = 0; row < rows.length; row++) {
    if (rows[row].length < 2) continue;
    const y = ys[row];
    const h = ys[row + 1] - y;
    const isSeamRow = down.isSeam(y);
    for (const tile of rows[row]) {
      const first = across.stripAt(tile.left | 0);
      const last = across.stripAt(Math.ceil(tile.right)) - 1;
      // A tile that covers the row's whole height has edges only in its first cell and its last.
      const spansRow = tile.top <= y && tile.bottom >= y + h;
      const step = spansRow ? Math.max(1, last - first) : 1;
      for (let column = first; column <= last; column += step) {
        if (!isSeamRow && !isSeamColumn[column]) continue;
        if (!spansRow || tile.left > xs[column] || tile.right < xs[column + 1])
          add(row, column, tile);
      }
    }
    for (const column of sharedColumns) {
      visit({ x: xs[column], y, w: xs[column + 1] - xs[column], h }, sharing[column] as Tile[]);
    }
    if (sharedColumns.length > 0) sharedColumns = [];
  }
}
