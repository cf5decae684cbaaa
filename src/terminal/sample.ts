// A scene as a coarse grid of colours, for the interpreters that print characters.
import { checked, limit } from '../check/expect';
import { Budget, MAX_CELLS, MAX_PIECES, MAX_SIDE } from '../check/limits';
import { over, pack, packedAt, withOpacity, type Packed } from '../color/packed';
import { hasArea, intersection } from '../geometry/boxes';
import { cutToBox } from '../geometry/cut';
import { IDENTITY } from '../geometry/matrix';
import type { Box, Viewport } from '../geometry/plane';
import { cellAfter, maxSpans, spansOf, type Span } from '../geometry/spans';
import { nearest } from '../image/image';
import { resampled, scalingCost } from '../image/resample';
import { drawnBounds, drawnContours, isEvenOdd } from '../render/drawable';
import type { Drawable, Layer } from '../render/drawable';
import type { PlacedFigure, PlacedGradient, PlacedPixels } from '../render/drawable';
import { Flattener } from '../render/flatten';
import { gradientImage } from '../render/gradient';
import { Placer } from '../render/place';
import { checkScene } from '../scene/check';
import type { Scene } from '../scene/nodes';
import { backgroundOf, viewportFor } from '../scene/viewport';

/** The colour at the centre of each cell, row by row. */
export interface Samples {
  readonly columns: number;
  readonly rows: number;
  readonly colors: Int32Array;
}

/** Checks a scene, and lists what shows of it, in scene units. */
export function placeInTerminal(
  input: Scene,
  given: Viewport | undefined,
): { items: readonly Drawable[]; viewport: Viewport; background: Packed } {
  const scene = checkScene(input);
  const viewport = viewportFor(scene, given);
  const window = { x: 0, y: 0, w: viewport.width, h: viewport.height };
  const items = new Placer(new Budget(), 'cells').placeScene(scene, IDENTITY, window);
  const first = backgroundOf(scene);
  return { items, viewport, background: first?.tag === 'Rect' ? pack(first.color) : 0 };
}

/** Samples items at the centres of cells that are `across` by `down` units. */
class Sampler {
  private readonly budget = new Budget();
  private readonly flattener: Flattener;
  private readonly window: Box;
  private pieces = 0;

  constructor(
    private readonly columns: number,
    private readonly rows: number,
    private readonly across: number,
    private readonly down: number,
    private readonly blends: boolean,
  ) {
    this.window = { x: 0, y: 0, w: columns * across, h: rows * down };
    this.flattener = new Flattener(this.budget, 4 / Math.min(across, down));
  }

  colorsOf(items: readonly Drawable[]): Int32Array {
    const colors = new Int32Array(this.columns * this.rows);
    this.budget.spend(colors.length);
    for (const item of items) this.paint(item, colors);
    return colors;
  }

  private inCells({ x, y, w, h }: Box): Box {
    const { across, down } = this;
    return { x: x / across, y: y / down, w: w / across, h: h / down };
  }

  private paint(item: Drawable, colors: Int32Array): void {
    if (item.tag === 'Text' || item.tag === 'Glyphs') return;
    const shown = intersection(drawnBounds(item), this.window);
    if (!hasArea(shown)) return;
    const { w, h } = this.inCells(shown);
    this.budget.spend((w + 16) * (h + 1) * 4);
    if (item.tag === 'Layer') return this.paintLayer(item, colors);
    if (item.tag === 'Pixels' || item.tag === 'Gradient') {
      return this.paintImage(item, shown, colors);
    }
    const color = pack(item.color);
    this.eachCell(item, (at) => (colors[at] = over(colors[at], color, color >>> 24)));
  }

  private paintLayer(layer: Layer, colors: Int32Array): void {
    if (layer.blur) {
      return this.flattener.leavesOf(layer).forEach((leaf) => this.paint(leaf, colors));
    }
    const own = this.colorsOf(layer.children);
    const blend = (at: number): void => {
      colors[at] = over(colors[at], own[at], withOpacity(own[at], layer.opacity) >>> 24);
    };
    this.eachCell(layer.clip ?? { tag: 'Rect', ...layer.bounds, color: '' }, blend);
  }

  private paintImage(item: PlacedPixels | PlacedGradient, shown: Box, colors: Int32Array): void {
    if (item.linear) return this.paint(this.flattener.painted(item, shown), colors);
    const { columns, rows } = this;
    const image = item.tag === 'Pixels' ? item.image : gradientImage(item);
    const { opacity = 1 } = item as PlacedPixels;
    const box = this.inCells(item);
    const [x, y] = [cellAfter(box.x, 1, columns), cellAfter(box.y, 1, rows)];
    const [w, h] = [
      cellAfter(box.x + box.w, 1, columns) - x,
      cellAfter(box.y + box.h, 1, rows) - y,
    ];
    if (w === 0 || h === 0) return;
    if (item.tag === 'Gradient') this.budget.spend(4 * image.data.length);
    if (this.blends) this.budget.spend(scalingCost(image, box, { x, y, w, h }));
    const scaled = this.blends && resampled(image, box, { x, y, w, h });
    for (let row = 0; row < h; row++) {
      const start =
        nearest((y + row + 0.5) * this.down - item.y, item.h, image.height) * image.width;
      for (let column = 0, at = (y + row) * columns + x; column < w; column++, at++) {
        const offset = nearest((x + column + 0.5) * this.across - item.x, item.w, image.width);
        const color = scaled ? scaled[row * w + column] : packedAt(image.data, start + offset);
        colors[at] = over(colors[at], color, withOpacity(color, opacity) >>> 24);
      }
    }
  }

  /** Visits the number of each cell whose centre a figure covers. */
  private eachCell(figure: PlacedFigure, visit: (at: number) => void): void {
    const { columns, across } = this;
    for (const { row, from, to } of this.spansOf(figure)) {
      const end = cellAfter(to, across, columns);
      for (let column = cellAfter(from, across, columns); column < end; column++) {
        visit(row * columns + column);
      }
    }
  }

  private spansOf(figure: PlacedFigure): Span[] {
    const { rows, down } = this;
    if (figure.tag === 'Polygon' || figure.tag === 'Path') {
      const contours = drawnContours(figure).map((points) => cutToBox(points, this.window));
      for (const points of contours) {
        this.pieces += maxSpans(points, down, rows) + points.length / 16;
      }
      checked('LIMIT_EXCEEDED', () =>
        limit(Math.round(this.pieces), 'scene', MAX_PIECES, 'pieces'),
      );
      return spansOf(contours, down, rows, isEvenOdd(figure));
    }
    const { x, y, w, h } = drawnBounds(figure);
    const spans: Span[] = [];
    for (let row = cellAfter(y, down, rows), end = cellAfter(y + h, down, rows); row < end; row++) {
      if (figure.tag === 'Circle') {
        const half = figure.r * Math.sqrt(1 - (((row + 0.5) * down - figure.y) / figure.r) ** 2);
        spans.push({ row, from: figure.x - half, to: figure.x + half });
      } else spans.push({ row, from: x, to: x + w });
    }
    return spans;
  }
}

/**
 * Samples items in cells of the given size, in scene units. Text is left out. Images are scaled as
 * their `sampling` says only if `blends` is set, because that makes new colours.
 */
export function sample(
  items: readonly Drawable[],
  viewport: Viewport,
  cell: Viewport,
  blends = false,
): Samples {
  const columns = Math.max(1, Math.round(viewport.width / cell.width));
  const rows = Math.max(1, Math.round(viewport.height / cell.height));
  checked('LIMIT_EXCEEDED', () => {
    limit(Math.max(columns, rows), 'picture side', MAX_SIDE, 'cells');
    limit(columns * rows, 'picture', MAX_CELLS, 'cells');
  });
  // A viewport smaller than one cell is sampled at its own centre.
  const across = Math.min(cell.width, viewport.width);
  const down = Math.min(cell.height, viewport.height);
  return {
    columns,
    rows,
    colors: new Sampler(columns, rows, across, down, blends).colorsOf(items),
  };
}
