// A scene as a coarse grid of colours, for the interpreters that print characters.
import { checked, limit } from '../check/expect';
import { checkCost, MAX_CELLS, MAX_SIDE } from '../check/limits';
import { over, pack, packedAt, type Packed } from '../color/packed';
import { intersection } from '../geometry/boxes';
import type { Box, Viewport } from '../geometry/plane';
import { cellAfter, checkPieces, maxSpans, spansOf, type Span } from '../geometry/spans';
import { contentOf, type Content } from '../image/content';
import { costOf } from '../image/cost';
import { nearest } from '../image/image';
import { render } from '../image/recipes';
import { shapeBounds, hasSize } from '../scene/bounds';
import { withContents } from '../scene/builders/derived';
import { cutShape } from '../render/cut';
import type { Pixels, Polygon, Scene, Shape } from '../scene/nodes';

/** The colour at the centre of each cell, row by row. */
export interface Samples {
  readonly columns: number;
  readonly rows: number;
  readonly colors: Int32Array;
}

const pixelAt = ({ x, y, w, h, image }: Pixels, atX: number, atY: number): Packed =>
  packedAt(
    image.data,
    nearest(atY - y, h, image.height) * image.width + nearest(atX - x, w, image.width),
  );

/** A box as measured in cells. */
const inCells = ({ x, y, w, h }: Box, { width, height }: Viewport): Box => ({
  x: x / width,
  y: y / height,
  w: w / width,
  h: h / height,
});

/** Paints an image that fills `box`, scaled as its `sampling` says, into the cells whose centres it covers. */
function paintScaled({ columns, rows, colors }: Samples, image: Content, box: Box): void {
  const [x, y] = [cellAfter(box.x, 1, columns), cellAfter(box.y, 1, rows)];
  const [w, h] = [cellAfter(box.x + box.w, 1, columns) - x, cellAfter(box.y + box.h, 1, rows) - y];
  if (w === 0 || h === 0) return;
  render(image, box, { x, y, w, h }).forEach((color, i) => {
    const at = (y + Math.floor(i / w)) * columns + x + (i % w);
    colors[at] = over(colors[at], color, color >>> 24);
  });
}

/**
 * Samples a normalised scene in cells of the given size, in scene units. Text is left out. Images
 * are scaled as their `sampling` says only if `blends` is set, because that makes new colours.
 */
export function sample(scene: Scene, viewport: Viewport, cell: Viewport, blends = false): Samples {
  const columns = Math.max(1, Math.round(viewport.width / cell.width));
  const rows = Math.max(1, Math.round(viewport.height / cell.height));
  // A viewport smaller than one cell is sampled at its own centre.
  const across = Math.min(cell.width, viewport.width);
  const down = Math.min(cell.height, viewport.height);
  const window = { x: 0, y: 0, w: columns * across, h: rows * down };
  const step = { width: across, height: down };
  const shapes = withContents(scene.filter((shape) => shape.tag !== 'Text' && hasSize(shape)));

  checked('LIMIT_EXCEEDED', () => {
    limit(Math.max(columns, rows), 'picture side', MAX_SIDE, 'cells');
    limit(columns * rows, 'picture', MAX_CELLS, 'cells');
  });
  let [cost, pieces] = [0, 0];
  for (const shape of shapes) {
    const shown = inCells(intersection(shapeBounds(shape), window), step);
    cost += (shown.w + 16) * (shown.h + 1) * 4 || 0;
    if (shape.tag === 'Pixels' && blends && shown.w > 0 && shown.h > 0) {
      cost += costOf(contentOf(shape.image), inCells(shape, step), shown) || 0;
    }
    if (shape.tag === 'Polygon') pieces += maxSpans(shape.points, down, rows);
  }
  checkCost(cost);
  checkPieces(pieces);

  function spans(shape: Shape): Span[] {
    if (shape.tag === 'Polygon') {
      const visible = cutShape(shape, window) as Polygon[];
      return visible.flatMap(({ points }) => spansOf(points, down, rows));
    }
    const { x, y, w, h } = shapeBounds(shape);
    const first = cellAfter(y, down, rows);
    const found: Span[] = [];
    for (let row = first, end = cellAfter(y + h, down, rows); row < end; row++) {
      if (shape.tag === 'Circle') {
        const half = shape.r * Math.sqrt(1 - (((row + 0.5) * down - shape.y) / shape.r) ** 2);
        found.push({ row, from: shape.x - half, to: shape.x + half });
      } else found.push({ row, from: x, to: x + w });
    }
    return found;
  }

  const colors = new Int32Array(columns * rows);
  for (const shape of shapes) {
    if (shape.tag === 'Pixels' && blends) {
      paintScaled({ columns, rows, colors }, contentOf(shape.image), inCells(shape, step));
      continue;
    }
    const flat = shape.tag === 'Pixels' ? 0 : pack(shape.color);
    for (const { row, from, to } of spans(shape)) {
      const end = cellAfter(to, across, columns);
      for (let column = cellAfter(from, across, columns); column < end; column++) {
        const top =
          shape.tag === 'Pixels'
            ? pixelAt(shape, (column + 0.5) * across, (row + 0.5) * down)
            : flat;
        colors[row * columns + column] = over(colors[row * columns + column], top, top >>> 24);
      }
    }
  }
  return { columns, rows, colors };
}
