/**
 * One direction of a Grid while it is painted. First every pixel at which something starts or ends
 * is `cut`; then `close` numbers the strips between the cuts. Places are pixels of the whole
 * picture, and any outside the window count as its nearer end.
 */
export class Axis {
  /** From the window's start, the pixel at which each strip starts, and then the window's length. */
  starts = new Int32Array(0);
  /** From the window's start: 1 at a cut while open, and each pixel's strip once closed. */
  private strips = new Int32Array(0);
  from = 0;
  to = 0;

  open(from: number, length: number): void {
    this.from = from;
    this.to = from + length;
    if (this.strips.length <= length) {
      this.starts = new Int32Array(2 * length + 1);
      this.strips = new Int32Array(2 * length + 1);
    }
    this.strips.fill(0, 0, length + 1);
  }

  private offset(place: number): number {
    // On fractions, `Math.min` and `Math.max` take several times as long as this.
    const { from, to } = this;
    return place <= from ? 0 : ((place < to ? place : to) - from) | 0;
  }

  cut(place: number): void {
    this.strips[this.offset(place)] = 1;
  }

  /** Cuts at a span's ends. A pixel that it covers in part is a strip of its own. */
  cutSpan(from: number, to: number): void {
    this.cut(Math.floor(from));
    this.cut(Math.ceil(from));
    this.cut(Math.floor(to));
    this.cut(Math.ceil(to));
  }

  /** Makes each whole pixel of a span a strip of its own. */
  cutEvery(from: number, to: number): void {
    for (let i = this.offset(from), last = this.offset(to); i <= last; i++) this.strips[i] = 1;
  }

  /** Returns the number of strips. */
  close(): number {
    const { starts, strips } = this;
    const length = this.to - this.from;
    strips[0] = strips[length] = 1;
    let strip = -1;
    for (let i = 0; i <= length; i++) {
      if (strips[i] === 1) starts[++strip] = i;
      strips[i] = strip;
    }
    return strip;
  }

  /** The strip that starts at a cut. */
  stripAt(place: number): number {
    return this.strips[this.offset(place)];
  }

  /** The first pixel of a strip. */
  pixelOf(strip: number): number {
    return this.from + this.starts[strip];
  }

  /** How much of each pixel of a strip lies within a span, from 0 to 1. */
  coverage(strip: number, from: number, to: number): number {
    const pixel = this.pixelOf(strip);
    return (to < pixel + 1 ? to : pixel + 1) - (from > pixel ? from : pixel);
  }
}
