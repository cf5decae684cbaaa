import type { Packed } from '../../color/packed';
import type { Chunk } from './chunks';

/** Numbers up to 256 colours in the order in which they are first met. */
export interface Palette {
  /** Starts again with one colour. */
  reset(first: Packed): void;
  /** The index of a colour, which is added if it is new; -1 if there is no room for it. */
  indexOf(color: Packed): number;
  /** The colours so far, as a file lists them. */
  chunks(): Chunk[];
}

export function createPalette(): Palette {
  const SLOT_BITS = 13;
  const colors = new Int32Array(256);
  /** A hash table of indices, with open addressing. A slot of 0 is free, or the first colour's. */
  const slots = new Uint8Array(1 << SLOT_BITS);
  let size = 0;

  function search(color: Packed, home: number): number {
    if (color === colors[0]) return 0;
    let slot = home;
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      if (colors[slots[slot]] === color) return slots[slot];
    }
    if (size === colors.length) return -1;
    colors[size] = color;
    slots[slot] = size;
    return size++;
  }

  return {
    reset(first) {
      slots.fill(0);
      colors[0] = first;
      size = 1;
    },
    indexOf(color) {
      // Nearly every colour is known, and in the first slot that is tried.
      const home = Math.imul(color, 0x9e3779b1) >>> (32 - SLOT_BITS);
      const index = slots[home];
      return colors[index] === color ? index : search(color, home);
    },
    chunks() {
      const rgb: number[] = [];
      const alphas: number[] = [];
      for (let i = 0; i < size; i++) {
        rgb.push(colors[i] & 255, (colors[i] >> 8) & 255, (colors[i] >> 16) & 255);
        alphas.push(colors[i] >>> 24);
      }
      // The colours after the last alpha that is listed are opaque.
      while (alphas.at(-1) === 255) alphas.pop();
      const chunks: Chunk[] = [['PLTE', rgb]];
      return alphas.length > 0 ? [...chunks, ['tRNS', alphas]] : chunks;
    },
  };
}
