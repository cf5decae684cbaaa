// Sets of colours: those of a frame, and those that earlier frames had.
import type { Packed } from '../../color/packed';
import { flattened, grown } from './runs';

const MIN_CAPACITY = 1024;

/** Numbers any amount of colours from 0, in the order in which they are added. */
export class ColorSet {
  size = 0;
  /** The first `size` are the colours, by their numbers. */
  colors: Int32Array = new Int32Array(MIN_CAPACITY);
  /** A hash table, at most half full. A slot holds a colour's number plus one, or 0. */
  private slots = new Int32Array(2 * MIN_CAPACITY);

  /** The number of a colour, or -1 if it has none. */
  find(color: Packed): number {
    return this.slots[this.slotOf(color)] - 1;
  }

  /** The number of a colour, which is added if it is new. */
  add(color: Packed): number {
    const slot = this.slotOf(color);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    this.colors[this.size++] = color;
    this.slots[slot] = this.size;
    if (this.size === this.colors.length) this.grow();
    return this.size - 1;
  }

  clear(): void {
    // One large frame must not make every later one pay for emptying a large table.
    if (this.colors.length > MIN_CAPACITY + 16 * this.size) {
      this.colors = new Int32Array(MIN_CAPACITY);
      this.slots = new Int32Array(2 * MIN_CAPACITY);
    } else this.slots.fill(0);
    this.size = 0;
  }

  /** The colours by their numbers, not copied. */
  list(): Int32Array {
    return this.colors.subarray(0, this.size);
  }

  private slotOf(color: Packed): number {
    const { slots, colors } = this;
    const last = slots.length - 1;
    let slot = Math.imul(color, 0x9e3779b1) >>> Math.clz32(last);
    while (slots[slot] !== 0 && colors[slots[slot] - 1] !== color) slot = (slot + 1) & last;
    return slot;
  }

  private grow(): void {
    this.colors = grown(this.colors, 2 * this.size);
    this.slots = new Int32Array(2 * this.colors.length);
    for (let i = 0; i < this.size; i++) this.slots[this.slotOf(this.colors[i])] = i + 1;
  }
}

/** The colours in one frame's table, beside transparent. */
export const MAX_COLORS = 255;

/**
 * Tells, frame after frame, whether a picture has too many colours for one table. It remembers where
 * it found them last time, and they are usually still there.
 */
export class ColorCounter {
  private readonly seen = new ColorSet();
  private positions: number[] = [];

  constructor(private readonly pixels: Int32Array) {}

  hasTooMany(): boolean {
    const { seen, pixels } = this;
    seen.clear();
    seen.add(0);
    const addIfNew = (at: number): boolean => {
      const sizeBefore = seen.size;
      seen.add(flattened(pixels[at]));
      return seen.size > sizeBefore;
    };
    const positions = this.positions.filter(addIfNew);
    this.positions = positions;
    for (let at = 0; at < pixels.length && positions.length <= MAX_COLORS; at++) {
      if ((at === 0 || pixels[at] !== pixels[at - 1]) && addIfNew(at)) positions.push(at);
    }
    return positions.length > MAX_COLORS;
  }
}

/**
 * How each colour has been shown so far. What a moving thing uncovers is drawn from this, so that it
 * matches the pixels around it and the thing leaves no trail. The arrays go by a colour's number.
 */
export class ColorHistory {
  readonly set = new ColorSet();
  /** `mixSize` substitutes for each colour. */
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

  /** The earliest frame in which any of these colours got its substitutes. */
  firstFrameOf(numbers: Int32Array): number {
    let first = Infinity;
    for (const number of numbers) if (number >= 0) first = Math.min(first, this.frames[number]);
    return first;
  }

  /** Records that a colour gets new substitutes, and returns where in `mixes` they are to be written. */
  record(color: Packed, frame: number, flat: number): number {
    const number = this.set.add(color);
    if (number === this.frames.length) {
      this.mixes = grown(this.mixes, 2 * number * this.mixSize);
      this.frames = grown(this.frames, 2 * number);
      this.flat = grown(this.flat, 2 * number);
    }
    this.frames[number] = frame;
    this.flat[number] = flat;
    return number * this.mixSize;
  }
}
