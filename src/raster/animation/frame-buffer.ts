import type { Budget } from '../../check/limits';
import { expand } from '../../codecs/grid';
import { contains, intersection, union, wholePixels } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import { hashBox, sameBox } from '../../scene/diff/equality';
import { differences } from '../../scene/diff/diff';
import { sameBitmap } from '../paint/bitmap';
import { boxOf, isApart, type Edges, type Operation } from '../paint/operations';
import type { Painter } from '../paint/painter';

/** Past this many, it is quicker to paint one box around them all. */
const MAX_BOXES = 32;

const hashOperation = (operation: Operation): number =>
  hashBox(boxOf(operation)) ^ ('color' in operation ? operation.color : 0);

const sameEdges = (a: Edges, b: Edges): boolean =>
  a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom;

/** Whether two operations surely paint the same. */
function sameOperation(a: Operation, b: Operation): boolean {
  if (a.kind === 'fill' && b.kind === 'fill') return a.color === b.color && sameEdges(a, b);
  if (a.kind === 'bitmap' && b.kind === 'bitmap') return sameBitmap(a, b);
  if (isApart(a) && isApart(b)) {
    return sameBox(a.box, b.box) && a.opacity === b.opacity && a.key === b.key;
  }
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

  /** Returns the boxes that it painted again. */
  show(operations: readonly Operation[], budget: Budget): Box[] {
    const [gone, come] = differences(this.operations, operations, hashOperation, sameOperation);
    const boxes = gone
      .concat(come)
      .map((operation) => intersection(wholePixels(boxOf(operation)), this.box));
    const painted = fewest(boxes);
    for (const box of painted) {
      expand(this.painter.paint(operations, box, budget), this.pixels, this.box.w, box.x, box.y);
      this.repainted.push(box);
    }
    this.operations = operations;
    return painted;
  }

  /** Boxes outside which no pixel has changed since the last call. */
  takeChanges(): Box[] {
    return fewest(this.repainted.splice(0));
  }
}

/** Leaves out each box that lies within another, as when a piece and its square both change. */
function outermost(boxes: readonly Box[]): Box[] {
  let kept: Box[] = [];
  for (const box of boxes) {
    if (kept.some((other) => contains(other, box))) continue;
    kept = kept.filter((other) => !contains(box, other));
    kept.push(box);
  }
  return kept;
}

/** A few boxes that cover the same pixels: these, or one around them all if that is less work. */
function fewest(all: readonly Box[]): Box[] {
  const filled = all.filter(({ w, h }) => w > 0 && h > 0);
  if (filled.length < 2) return filled;
  const around = filled.reduce(union);
  // Comparing boxes in pairs is worth it only while few enough may be left.
  if (filled.length > 8 * MAX_BOXES) return [around];
  const boxes = outermost(filled);
  const area = boxes.reduce((sum, { w, h }) => sum + w * h, 0);
  return boxes.length > MAX_BOXES || area >= around.w * around.h ? [around] : boxes;
}
