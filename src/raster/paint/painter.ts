import type { Budget } from '../../check/limits';
import { scratch } from '../../codecs/bytes';
import type { Grid } from '../../codecs/grid';
import type { Box } from '../../geometry/plane';
import { isOpaque } from '../../image/content';
import type { SpriteCache } from '../sprites/sprite';
import { Axis } from './axis';
import { cutForBitmap, paintBitmap } from './bitmap';
import { paintOffscreen } from './offscreen';
import { paintShade } from './shade';
import {
  boxOf,
  costOf,
  isApart,
  roughCost,
  type Fill,
  type Operation,
  type Paint,
} from './operations';
import { paintFill, paintStamp } from './surface';

/** A rough estimate of work below this is not worth a closer look. */
const SMALL_COST = 20_000_000;
/** So many operations after a shadow are searched for what hides it. */
const LOOK_AHEAD = 12;
/** The painters of layers within layers are kept down to this depth. */
const KEPT_DEPTH = 3;

/** Paints display lists. It keeps its buffers from one picture to the next. */
export class Painter {
  private readonly across = new Axis();
  private readonly down = new Axis();
  private readonly borrowCells = scratch(Int32Array);
  /** Paints layers, while this one's grid is in use. */
  private inner: Painter | undefined;

  constructor(
    private readonly sprites: SpriteCache,
    private readonly depth = 0,
  ) {}

  /**
   * Paints the whole pixels of `window`, once it has counted that work against `budget`. The grid is
   * valid until the next call.
   */
  paint(operations: readonly Operation[], window: Box, budget?: Budget): Grid {
    const { across, down } = this;
    across.open(window.x, window.w);
    down.open(window.y, window.h);
    const visible = operations.filter((operation) => this.cutFor(operation));
    const columns = across.close();
    const rows = down.close();
    budget?.spend(this.costOf(visible, window));

    const hasBackground = this.coversWindow(visible.at(0));
    const background =
      hasBackground && visible[0].kind === 'fill' ? (visible.shift() as Fill).color : 0;
    const cells = this.borrowCells(columns * rows).fill(background, 0, columns * rows);
    const surface = { across, down, columns, cells };
    for (let i = 0; i < visible.length; i++) {
      const operation = visible[i];
      if (operation.kind === 'fill') paintFill(surface, operation);
      else if (operation.kind === 'stamp') paintStamp(surface, operation);
      else if (operation.kind === 'bitmap') paintBitmap(surface, operation, this.sprites);
      else if (operation.kind === 'shade')
        paintShade(
          surface,
          operation,
          visible.slice(i + 1, i + 1 + LOOK_AHEAD),
          this.sprites,
          this.paintLayer,
        );
      else paintOffscreen(surface, operation, this.sprites, this.paintLayer);
    }
    const { w: width, h: height } = window;
    return {
      width,
      height,
      columns,
      rows,
      xs: across.starts,
      ys: down.starts,
      cells,
      hasBackground,
    };
  }

  private readonly paintLayer: Paint = (operations, window) => {
    const painter = this.inner ?? new Painter(this.sprites, this.depth + 1);
    if (this.depth < KEPT_DEPTH) this.inner = painter;
    return painter.paint(operations, window);
  };

  /** The work of painting operations on the grid as it is now cut. */
  private costOf(operations: readonly Operation[], window: Box): number {
    const rough = roughCost(operations, window);
    if (rough < SMALL_COST) return rough;
    const strips = (axis: Axis, from: number, length: number): number =>
      axis.stripAt(Math.ceil(from + length)) - axis.stripAt(Math.floor(from));
    return operations.reduce((sum, operation) => {
      const { x, y, w, h } = boxOf(operation);
      return sum + costOf(operation, strips(this.across, x, w), strips(this.down, y, h));
    }, 0);
  }

  /** Cuts the axes wherever an operation may change a colour. False if it misses the window. */
  private cutFor(operation: Operation): boolean {
    if (operation.kind === 'stamp') {
      const { x, y, w, h } = operation.mask.coverage;
      return w > 0 && this.cutEveryPixel(operation.x + x, operation.y + y, w, h);
    }
    if (isApart(operation)) {
      const { x, y, w, h } = operation.box;
      return this.cutEveryPixel(x, y, w, h);
    }
    const { left, top, right, bottom } = operation;
    if (!this.inWindow(left, top, right, bottom)) return false;
    this.across.cutSpan(left, right);
    this.down.cutSpan(top, bottom);
    if (operation.kind === 'bitmap') cutForBitmap(this.across, this.down, operation);
    return true;
  }

  private cutEveryPixel(x: number, y: number, w: number, h: number): boolean {
    if (!this.inWindow(x, y, x + w, y + h)) return false;
    this.across.cutEvery(x, x + w);
    this.down.cutEvery(y, y + h);
    return true;
  }

  private inWindow(left: number, top: number, right: number, bottom: number): boolean {
    const { across, down } = this;
    return left < across.to && right > across.from && top < down.to && bottom > down.from;
  }

  /** Whether an operation is an opaque background. */
  private coversWindow(operation: Operation | undefined): boolean {
    if (operation?.kind !== 'fill' && operation?.kind !== 'bitmap') return false;
    return (
      operation.left <= this.across.from &&
      operation.right >= this.across.to &&
      operation.top <= this.down.from &&
      operation.bottom >= this.down.to &&
      (operation.kind === 'fill'
        ? operation.color >>> 24 === 255
        : operation.opacity === 1 && isOpaque(operation.image))
    );
  }
}
