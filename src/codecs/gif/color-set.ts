import type { Packed } from '../../color/packed';
import { lengthened } from './runs';

const FIRST_ROOM = 16;

/** Numbers any amount of colours from 0, in the order in which they are added. */
export class ColorSet {
  size = 0;
  /** The first `size` are the colours, by their numbers. */
  colors: Int32Array = new Int32Array(FIRST_ROOM);
  /** A hash table, at most a quarter full. A slot holds a colour's number plus one, or 0. */
  private slots = new Int32Array(4 * FIRST_ROOM);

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
    this.size = 0;
    if (this.colors.length > 1024) {
      this.colors = new Int32Array(1024);
      this.slots = new Int32Array(4 * 1024);
    } else this.slots.fill(0);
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
    this.colors = lengthened(this.colors, 4 * this.size);
    this.slots = new Int32Array(4 * this.colors.length);
    for (let i = 0; i < this.size; i++) this.slots[this.slotOf(this.colors[i])] = i + 1;
  }
}
