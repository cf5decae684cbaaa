import type { Packed } from '../color/packed';

const SLOT_BITS = 12;

const homeOf = (color: Packed): number => Math.imul(color, 0x9e3779b1) >>> (32 - SLOT_BITS);

/** Numbers up to 256 colours in the order in which they are first met. */
export class Palette {
  readonly colors = new Int32Array(256);
  size = 0;
  /** Open addressing: one more than a colour's index, or 0 for a free slot. */
  private readonly slots = new Uint16Array(1 << SLOT_BITS);

  clear(): void {
    this.size = 0;
    this.slots.fill(0);
  }

  /** The index of a colour, which is added if it is new; -1 if there is no room for it. */
  indexOf(color: Packed): number {
    // Nearly every colour is known, and in the first slot that is tried.
    const first = this.slots[homeOf(color)] - 1;
    return first >= 0 && this.colors[first] === color ? first : this.search(color);
  }

  private search(color: Packed): number {
    const { slots, colors } = this;
    let slot = homeOf(color);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      if (colors[slots[slot] - 1] === color) return slots[slot] - 1;
    }
    if (this.size === colors.length) return -1;
    colors[this.size] = color;
    slots[slot] = ++this.size;
    return this.size - 1;
  }
}
