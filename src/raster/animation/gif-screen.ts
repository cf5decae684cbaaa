import { flattened, Runs, type Picture } from '../../codecs/gif/runs';
import type { Box } from '../../geometry/plane';
import { boxWhere, eachRow } from './regions';

/** Marks a pixel that must be drawn again. No flattened colour equals it. */
const STALE = 1;

/** What a viewer of a GIF has on its screen so far, and where the current picture differs from it. */
export class GifScreen {
  /** The pixels that the next frame must set, with their colours. */
  readonly changed = new Runs();
  /** The true colour that each pixel on the screen stands for, flattened. */
  private readonly drawn: Int32Array;
  /** Whether `changed` has a pixel that turned transparent. */
  private erases = false;

  constructor(private readonly picture: Picture) {
    this.drawn = new Int32Array(picture.pixels.length);
  }

  /** Fills `changed` with the pixels of `boxes` that differ, and counts them as drawn. */
  collect(boxes: readonly Box[]): void {
    const { width } = this.picture;
    const leftToRight = [...boxes].sort((a, b) => a.x - b.x);
    this.changed.clear();
    this.erases = false;
    const top = Math.min(...boxes.map(({ y }) => y));
    const bottom = Math.max(...boxes.map(({ y, h }) => y + h));
    for (let row = top; row < bottom; row++) {
      for (const { x, y, w, h } of leftToRight) {
        if (row >= y && row < y + h) this.collectSpan(row * width + x, row * width + x + w);
      }
    }
  }

  /** The box around the pixels of `changed`, if there are any. */
  changedBox(): Box | undefined {
    const { count, starts, lengths } = this.changed;
    const { width } = this.picture;
    if (count === 0) return undefined;
    let left = width;
    let right = 0;
    for (let run = 0; run < count; run++) {
      const x = starts[run] % width;
      left = Math.min(left, x);
      right = Math.max(right, x + lengths[run]);
    }
    const y = Math.floor(starts[0] / width);
    return { x: left, y, w: right - left, h: Math.floor(starts[count - 1] / width) + 1 - y };
  }

  /**
   * The box around the pixels that turned transparent, if `changed` has any. A frame cannot set
   * those, so then none of `changed` counts as drawn after all.
   */
  takeErased(boxes: readonly Box[]): Box | undefined {
    if (!this.erases) return undefined;
    const { drawn, picture } = this;
    const { count, starts, lengths } = this.changed;
    for (let run = 0; run < count; run++)
      drawn.fill(STALE, starts[run], starts[run] + lengths[run]);
    const isErased = (at: number): boolean =>
      drawn[at] !== 0 && flattened(picture.pixels[at]) === 0;
    return boxWhere(boxes, picture.width, isErased);
  }

  /** Notes that the viewer makes a box transparent. */
  clear(box: Box): void {
    eachRow(box, this.picture.width, (from, to) => this.drawn.fill(0, from, to));
  }

  /** Makes every pixel that shows count as changed. */
  invalidate(): void {
    const { drawn } = this;
    for (let at = 0; at < drawn.length; at++) if (drawn[at] !== 0) drawn[at] = STALE;
  }

  private collectSpan(from: number, to: number): void {
    const { drawn, changed } = this;
    const { pixels } = this.picture;
    for (let at = from; at < to;) {
      const pixel = pixels[at];
      const color = flattened(pixel);
      if (color === drawn[at]) {
        at++;
        continue;
      }
      const start = at;
      do drawn[at++] = color;
      while (at < to && pixels[at] === pixel && drawn[at] !== color);
      changed.add(start, at - start, color);
      if (color === 0) this.erases = true;
    }
  }
}
