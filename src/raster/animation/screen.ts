import { intersection, union, wholePixels } from '../../scene/bounds';
import { hashBox, sameBox } from '../../scene/equality';
import { leftOver } from '../../scene/match';
import type { Box } from '../../scene/shapes';
import { expand } from '../grid';
import type { Mark } from '../marks';
import { paint } from '../paint';

/** Past this many, it is quicker to paint one box around them all. */
const MOST_BOXES = 32;

function boxOf(mark: Mark): Box {
  if (mark.kind === 'layer') return mark.box;
  if (mark.kind === 'stamp') {
    const { x, y, w, h } = mark.mask;
    return { x: mark.x + x, y: mark.y + y, w, h };
  }
  return { x: mark.left, y: mark.top, w: mark.right - mark.left, h: mark.bottom - mark.top };
}

const hashMark = (mark: Mark): number => hashBox(boxOf(mark)) ^ ('color' in mark ? mark.color : 0);

/** A bitmap is never the same as the last: its bytes may have been overwritten since. */
function sameMark(a: Mark, b: Mark): boolean {
  if (a.kind === 'fill' && b.kind === 'fill')
    return a.color === b.color && sameBox(boxOf(a), boxOf(b));
  if (a.kind !== 'stamp' || b.kind !== 'stamp') return false;
  return a.color === b.color && a.mask === b.mask && a.x === b.x && a.y === b.y;
}

/** The current frame of an animation. Each new frame repaints only where its marks differ. */
export class Screen {
  /** Packed colours, row by row. */
  readonly pixels: Int32Array;
  private marks: readonly Mark[] = [];
  private repainted: Box[];

  constructor(readonly box: Box) {
    this.pixels = new Int32Array(box.w * box.h);
    this.repainted = [box];
  }

  show(marks: readonly Mark[]): void {
    const changed = leftOver(this.marks, marks, hashMark, sameMark).flat();
    const boxes = changed.map((mark) => intersection(wholePixels(boxOf(mark)), this.box));
    // resvg draws a layer whole, however little of it is painted.
    const most = marks.some(({ kind }) => kind === 'layer') ? 1 : MOST_BOXES;
    for (const box of fewest(boxes, most)) {
      expand(paint(marks, box), this.pixels, this.box.w, box.x, box.y);
      this.repainted.push(box);
    }
    this.marks = marks;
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
