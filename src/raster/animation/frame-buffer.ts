import { expand } from '../../codecs/grid';
import { intersection, union, wholePixels } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import { hashBox, sameBox } from '../../scene/diff/equality';
import { differences } from '../../scene/diff/match';
import { sameBitmap } from '../paint/bitmap';
import type { Operation } from '../paint/operations';
import type { Painter } from '../paint/painter';

/** Past this many, it is quicker to paint one box around them all. */
const MOST_BOXES = 32;

function boxOf(operation: Operation): Box {
  if (operation.kind === 'layer') return operation.box;
  if (operation.kind === 'stamp') {
    const { x, y, w, h } = operation.mask;
    return { x: operation.x + x, y: operation.y + y, w, h };
  }
  return {
    x: operation.left,
    y: operation.top,
    w: operation.right - operation.left,
    h: operation.bottom - operation.top,
  };
}

const hashOperation = (operation: Operation): number =>
  hashBox(boxOf(operation)) ^ ('color' in operation ? operation.color : 0);

/** Whether two operations surely paint the same. Layers are never taken to. */
function sameOperation(a: Operation, b: Operation): boolean {
  if (a.kind === 'fill' && b.kind === 'fill')
    return a.color === b.color && sameBox(boxOf(a), boxOf(b));
  if (a.kind === 'bitmap' && b.kind === 'bitmap') return sameBitmap(a, b);
  if (a.kind !== 'stamp' || b.kind !== 'stamp') return false;
  return a.color === b.color && a.mask === b.mask && a.x === b.x && a.y === b.y;
}

/** The current frame of an animation. Each new frame repaints only where its operations differ. */
export class FrameBuffer {
  /** Packed colours, row by row. */
  readonly pixels: Int32Array;
  private operations: readonly Operation[] = [];
  private repainted: Box[];

  constructor(
    readonly box: Box,
    private readonly painter: Painter,
  ) {
    this.pixels = new Int32Array(box.w * box.h);
    this.repainted = [box];
  }

  show(operations: readonly Operation[]): void {
    const changed = differences(this.operations, operations, hashOperation, sameOperation).flat();
    const boxes = changed.map((operation) => intersection(wholePixels(boxOf(operation)), this.box));
    // resvg draws a layer whole, however little of it is painted.
    const most = operations.some(({ kind }) => kind === 'layer') ? 1 : MOST_BOXES;
    for (const box of fewest(boxes, most)) {
      expand(this.painter.paint(operations, box), this.pixels, this.box.w, box.x, box.y);
      this.repainted.push(box);
    }
    this.operations = operations;
  }

  /** Boxes outside which no pixel has changed since the last call. */
  takeChanges(): Box[] {
    return fewest(this.repainted.splice(0), MOST_BOXES);
  }
}

/** Boxes that cover the same pixels: these, or one around them all if that is less work. */
function fewest(all: readonly Box[], most: number): Box[] {
  const boxes = all.filter(({ w, h }) => w > 0 && h > 0);
  if (boxes.length < 2) return boxes;
  const around = boxes.reduce(union);
  const area = boxes.reduce((sum, { w, h }) => sum + w * h, 0);
  return boxes.length > most || area >= around.w * around.h ? [around] : boxes;
}
