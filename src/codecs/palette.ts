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

  /** Replaces the colours numbered `from` up to `to` with their indices. It stops if one does not fit. */
  replaceAll(colors: Int32Array, from: number, to: number): boolean {
    const { slots, colors: known } = this;
    for (let at = from; at < to; at++) {
      const color = colors[at];
      // Nearly every colour is known, and in the first slot that is tried.
      const first = slots[homeOf(color)] - 1;
      const index = first >= 0 && known[first] === color ? first : this.indexOf(color);
      if (index < 0) return false;
      colors[at] = index;
    }
    return true;
  }
}
