// What one file may ask for. Work is counted before it is done, so a file is refused on every
// machine alike. The clock is there for what the count misjudges.
import { fail, limit } from '../check/expect';

/** Characters in a file, with its embedded images and its entities. */
export const MAX_LENGTH = 32 << 20;
/** Levels of elements within elements, with those that references add. */
export const MAX_DEPTH = 256;
/** Pixels in the picture, or in one embedded image. */
export const MAX_AREA = 4096 * 4096;
/** Pixels in all the layers that resvg holds at one time. */
export const MAX_HELD_AREA = 64_000_000;

/** Work in all, in steps of about a microsecond. */
const MAX_STEPS = 3_000_000;
/** How long after its start a call gives up. */
const MAX_MS = 4500;
const STEPS_BETWEEN_CHECKS = 200;

/** The steps that each piece of work takes. */
export const STEPS = {
  /** Reading one element, or giving it its style for one use. */
  element: 15,
  /** Reading one line of a path. */
  segment: 3,
  /** Writing one point, and resvg's reading of it. */
  point: 1,
  /** Cutting one dash out of a line. */
  dash: 2,
  /** Starting resvg on one document. */
  document: 200,
  /** Opening one embedded font. */
  font: 10_000,
  /** Flattening one curve. */
  curve: 10,
  /** Reading one character of CSS, or of a value. */
  character: 0.5,
  /** Testing one part of a selector, or applying one declaration. */
  match: 0.1,
  /** Shaping one character of a text. */
  shaping: 60,
  /** Filling one pixel with a flat colour. */
  fill: 0.002,
  /** Painting one pixel of a gradient, a layer, a clip or a mask. */
  blend: 0.012,
  /** Taking one pixel through a filter primitive. */
  filter: 0.03,
  /** Decoding one pixel of a bitmap. */
  bitmap: 0.06,
  /** Making one pixel of a bitmap or a pattern, and handing it to resvg. */
  embedding: 0.3,
  /** Following one edge across one row of pixels. */
  edge: 0.06,
  /** Keeping in order one pair of the edges that cross a row. */
  crossing: 0.003,
};

export class WorkBudget {
  spent = 0;
  private nextCheck = 0;
  private readonly deadline = Date.now() + MAX_MS;

  /** Counts work that the part of the file at `place` asks for. */
  spend(steps: number, place: string): void {
    this.spent += steps;
    if (this.spent < this.nextCheck) return;
    this.nextCheck = this.spent + STEPS_BETWEEN_CHECKS;
    if (this.spent <= MAX_STEPS && Date.now() < this.deadline) return;
    const advice = 'simplify the artwork, or load it at a smaller size';
    fail(place, `the file would take too long to draw: ${advice}`, 'LIMIT_EXCEEDED');
  }

  get msLeft(): number {
    return Math.max(1, this.deadline - Date.now());
  }
}

export const limitDepth = (depth: number, place: string): void =>
  limit(depth, place, MAX_DEPTH, 'levels of nesting');
