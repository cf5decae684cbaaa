import type { Box } from '../../geometry/plane';

/**
 * How much of each pixel a figure covers. All its places count from the corner of the box that was
 * asked for, and the mask's own box is the part of that which has ink.
 */
export interface Coverage extends Box {
  /**
   * Triples of numbers. First come the runs of pixels that it covers whole: the row, the first column
   * and the column after the last. Then the other pixels: the row, the column and the coverage.
   */
  readonly triples: Uint16Array;
  /** Where in `triples` the runs end. */
  readonly solidEnd: number;
}

/** The coverage of a figure at one size and one fraction of a pixel. It has no colour and no place. */
export interface Mask {
  /** No other mask has it. */
  readonly id: number;
  /** It is empty until the mask is drawn, which is before anything is painted. */
  coverage: Coverage;
}

export const NO_COVERAGE: Coverage = {
  x: 0,
  y: 0,
  w: 0,
  h: 0,
  triples: /* @__PURE__ */ new Uint16Array(),
  solidEnd: 0,
};

/** Numbers that are added three at a time. */
class Triples {
  values = new Uint16Array(3 * 1024);
  length = 0;

  add(a: number, b: number, c: number): void {
    if (this.length === this.values.length) {
      const larger = new Uint16Array(2 * this.length);
      larger.set(this.values);
      this.values = larger;
    }
    const { values, length } = this;
    values[length] = a;
    values[length + 1] = b;
    values[length + 2] = c;
    this.length += 3;
  }
}

/** Collects spans of pixels, from the top down, into one Coverage after another. */
export class CoverageWriter {
  private readonly solid = new Triples();
  private readonly edge = new Triples();
  private left = 0xffff;
  private top = 0xffff;
  private right = 0;
  private bottom = 0;

  readonly add = (row: number, from: number, to: number, coverage: number): void => {
    if (coverage === 255) this.solid.add(row, from, to);
    else for (let column = from; column < to; column++) this.edge.add(row, column, coverage);
    if (from < this.left) this.left = from;
    if (to > this.right) this.right = to;
    if (row < this.top) this.top = row;
    this.bottom = row + 1;
  };

  take(): Coverage {
    const { solid, edge, left, top, right, bottom } = this;
    if (bottom === 0) return NO_COVERAGE;
    const solidEnd = solid.length;
    const triples = new Uint16Array(solidEnd + edge.length);
    triples.set(solid.values.subarray(0, solidEnd));
    triples.set(edge.values.subarray(0, edge.length), solidEnd);
    solid.length = edge.length = this.right = this.bottom = 0;
    this.left = this.top = 0xffff;
    return { x: left, y: top, w: right - left, h: bottom - top, triples, solidEnd };
  }
}
