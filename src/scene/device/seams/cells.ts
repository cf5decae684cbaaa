// Finding the pixels in which one box ends and another starts, and the boxes that share each.
import { clamp, type Box } from '../../../geometry/plane';
import type { Pixels, Rect, Scene } from '../../shapes';
import { checkStretches, isOpaquePiece, isWithinPixel, TOUCH } from './underlay';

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

/** The columns of pixels, or the rows, in which some box reaches the start of another. */
function seamLines(boxes: readonly Box[], axis: 'x' | 'y'): Set<number> {
  const firstStarts = new Map<number, number>();
  for (const box of boxes) {
    const start = axis === 'x' ? box.x : box.y;
    if (!isWithinPixel(start)) continue;
    const line = Math.floor(start);
    firstStarts.set(line, Math.min(start, firstStarts.get(line) ?? start));
  }
  const lines = new Set<number>();
  if (firstStarts.size === 0) return lines;
  for (const box of boxes) {
    const end = axis === 'x' ? box.x + box.w : box.y + box.h;
    const start = firstStarts.get(Math.floor(end)) ?? Infinity;
    if (start <= end + 2 * TOUCH && isWithinPixel(end)) lines.add(Math.floor(end));
  }
  return lines;
}

function tilesOf(shapes: Scene, clip: Box): Tile[] {
  const edge = (place: number, from: number, length: number): number =>
    Math.round(clamp(place, from, from + length) * 256) / 256;
  const tiles: Tile[] = [];
  shapes.forEach((shape, index) => {
    if (shape.tag !== 'Rect' && shape.tag !== 'Pixels') return;
    const left = edge(shape.x, clip.x, clip.w);
    const top = edge(shape.y, clip.y, clip.h);
    const right = edge(shape.x + shape.w, clip.x, clip.w);
    const bottom = edge(shape.y + shape.h, clip.y, clip.h);
    const isWhole = (left % 1) + (top % 1) + (right % 1) + (bottom % 1) === 0;
    if (isWhole || right <= left || bottom <= top || !isOpaquePiece(shape)) return;
    tiles.push({ index, shape, left, top, right, bottom });
  });
  return tiles;
}

/** One direction of the picture, cut into strips so that each edge lies in a strip one pixel wide. */
class Strips {
  /** The pixel at which each strip starts, and then the end of the last. */
  readonly starts: number[] = [];
  private readonly numbers: Int32Array;

  constructor(edges: readonly number[], length: number) {
    const numbers = (this.numbers = new Int32Array(length + 1));
    for (const edge of edges) numbers[Math.floor(edge)] = numbers[Math.ceil(edge)] = 1;
    for (let pixel = 0; pixel <= length; pixel++) {
      if (numbers[pixel] === 1) numbers[pixel] = this.starts.push(pixel) - 1;
    }
  }

  /** The strip that starts at a pixel. */
  at(pixel: number): number {
    return this.numbers[pixel];
  }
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
  const boxes = shapes.filter(
    (it) => it.tag === 'Pixels' || (it.tag === 'Rect' && it.color.length === 7),
  ) as Box[];
  const [seamColumns, seamRows] = [seamLines(boxes, 'x'), seamLines(boxes, 'y')];
  if (seamColumns.size + seamRows.size === 0) return;

  const tiles = tilesOf(shapes, clip).reverse();
  const [xs, ys]: number[][] = [[], []];
  for (const { left, top, right, bottom } of tiles) {
    xs.push(left, right);
    ys.push(top, bottom);
  }
  const [across, down] = [new Strips(xs, clip.x + clip.w), new Strips(ys, clip.y + clip.h)];
  const isSeamColumn = across.starts.map((x) => seamColumns.has(x));
  const isSeamRow = down.starts.map((y) => seamRows.has(y));
  const columns = across.starts.length;

  // One number stands for a cell and a tile in it, so that sorting brings each cell's tiles together.
  const entries: number[] = [];
  let searched = 0;
  tiles.forEach(({ left, top, right, bottom }, tile) => {
    const [first, end] = [across.at(Math.floor(left)), across.at(Math.ceil(right))];
    const [firstInside, endInside] = [across.at(Math.ceil(left)), across.at(Math.floor(right))];
    const [firstRow, endRow] = [down.at(Math.floor(top)), down.at(Math.ceil(bottom))];
    for (let row = firstRow; row < endRow; row++) {
      const isInside = down.starts[row] >= top && down.starts[row + 1] <= bottom;
      for (let column = first; column < end; column++) {
        searched++;
        if (isInside && column >= firstInside && column < endInside) column = endInside - 1;
        else if (isSeamColumn[column] || isSeamRow[row]) {
          entries.push((row * columns + column) * tiles.length + tile);
        }
      }
    }
    checkStretches(searched);
  });

  const sorted = new Float64Array(entries).sort();
  for (let at = 0; at < sorted.length;) {
    const cell = Math.floor(sorted[at] / tiles.length);
    const base = cell * tiles.length;
    const sharing: Tile[] = [];
    while (at < sorted.length && sorted[at] < base + tiles.length) {
      sharing.push(tiles[sorted[at++] - base]);
    }
    if (sharing.length < 2) continue;
    const row = Math.floor(cell / columns);
    const column = cell - row * columns;
    const [x, y] = [across.starts[column], down.starts[row]];
    visit({ x, y, w: across.starts[column + 1] - x, h: down.starts[row + 1] - y }, sharing);
  }
}
