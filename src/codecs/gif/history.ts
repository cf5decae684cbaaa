import type { Packed } from '../../color/packed';
import { ColorSet } from './color-set';
import { lengthened } from './runs';

/**
 * How each colour has been shown so far. What a moving thing uncovers is drawn from this, so that it
 * matches the pixels around it and the thing leaves no trail. The arrays go by a colour's number.
 */
export class ColorHistory {
  readonly set = new ColorSet();
  /** `mixSize` stand-ins for each colour. */
  mixes: Int32Array;
  /** The frame in which it got them. */
  frames: Int32Array = new Int32Array(256);
  /** 1 if it was known to be a flat colour then. */
  flat: Int32Array = new Int32Array(256);

  constructor(readonly mixSize: number) {
    this.mixes = new Int32Array(256 * mixSize);
  }

  /** The number here of each of some colours, or -1 for one that has not been shown. */
  numbersOf({ colors, size }: ColorSet): Int32Array {
    const numbers = new Int32Array(size);
    for (let i = 0; i < size; i++) numbers[i] = this.set.find(colors[i]);
    return numbers;
  }

  /** The earliest frame in which any of these colours got its stand-ins. */
  firstFrameOf(numbers: Int32Array): number {
    let first = Infinity;
    for (const number of numbers) if (number >= 0) first = Math.min(first, this.frames[number]);
    return first;
  }

  /** Notes that a colour gets new stand-ins, and returns where in `mixes` they are to be written. */
  note(color: Packed, frame: number, flat: number): number {
    const number = this.set.add(color);
    if (number === this.frames.length) {
      this.mixes = lengthened(this.mixes, 2 * number * this.mixSize);
      this.frames = lengthened(this.frames, 2 * number);
      this.flat = lengthened(this.flat, 2 * number);
    }
    this.frames[number] = frame;
    this.flat[number] = flat;
    return number * this.mixSize;
  }
}
