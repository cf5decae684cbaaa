// The blocks of a GIF89a file.
import type { Box } from '../../geometry/plane';
import { ascii, type Bytes } from '../bytes';

/** One frame. Index 0 is transparent: it leaves a pixel as it was. */
export interface GifFrame {
  readonly box: Box;
  /** In hundredths of a second. */
  readonly delay: number;
  /** Whether its box is made transparent before the next frame is drawn. */
  readonly clears: boolean;
  /** Its own colour table, as packed colours. Without one, it uses the file's. */
  readonly table: Int32Array | undefined;
  readonly indexBits: number;
  /** Its indices, compressed. */
  readonly codes: Uint8Array;
}

const [EXTENSION, GRAPHIC_CONTROL, APPLICATION, IMAGE, END] = [0x21, 0xf9, 0xff, 0x2c, 0x3b];
const [HAS_TABLE, EIGHT_BIT_CHANNELS] = [0x80, 0x70];
const [KEEP, CLEAR, HAS_TRANSPARENCY] = [1 << 2, 2 << 2, 1];
const LONGEST_BLOCK = 255;

/** The bits of an index into so many colours. A table is padded to 2 to the power of this. */
export const bitsFor = (colors: number): number => Math.max(1, 32 - Math.clz32(colors - 1));

/** Writes a file's blocks in order, and holds their bytes until they are taken. */
export class GifBlocks {
  private bytes = new Uint8Array(4096);
  private size = 0;

  /** What has been written since the last call, in a buffer of its own. */
  take(): Bytes {
    const taken = this.bytes.slice(0, this.size);
    this.size = 0;
    return taken;
  }

  get isEmpty(): boolean {
    return this.size === 0;
  }

  /** The start of the file, as far as is known before any colour. */
  signature({ w, h }: Box): void {
    this.put([...ascii('GIF89a'), w, w >> 8, h, h >> 8]);
  }

  /** The rest of the start: the file's colour table, and how often it plays. 0 is for ever. */
  screen(table: Int32Array, plays: number): void {
    this.put([HAS_TABLE | EIGHT_BIT_CHANNELS | (bitsFor(table.length) - 1), 0, 0]);
    this.putTable(table);
    if (plays === 1) return;
    const repeats = Math.max(0, plays - 1);
    this.put([EXTENSION, APPLICATION, 11, ...ascii('NETSCAPE2.0')]);
    this.put([3, 1, repeats, repeats >> 8, 0]);
  }

  frame({ box: { x, y, w, h }, delay, clears, table, indexBits, codes }: GifFrame): void {
    const flags = (clears ? CLEAR : KEEP) | HAS_TRANSPARENCY;
    this.put([EXTENSION, GRAPHIC_CONTROL, 4, flags, delay, delay >> 8, 0, 0]);
    const tableFlags = table ? HAS_TABLE | (bitsFor(table.length) - 1) : 0;
    this.put([IMAGE, x, x >> 8, y, y >> 8, w, w >> 8, h, h >> 8, tableFlags]);
    if (table) this.putTable(table);
    this.put([indexBits]);
    for (let from = 0; from < codes.length; from += LONGEST_BLOCK) {
      const block = codes.subarray(from, from + LONGEST_BLOCK);
      this.reserve(1 + block.length);
      this.bytes[this.size] = block.length;
      this.bytes.set(block, this.size + 1);
      this.size += 1 + block.length;
    }
    this.put([0]);
  }

  trailer(): void {
    this.put([END]);
  }

  private putTable(table: Int32Array): void {
    const padded = 1 << bitsFor(table.length);
    for (let i = 0; i < padded; i++) {
      const color = i < table.length ? table[i] : 0;
      this.put([color, color >> 8, color >> 16]);
    }
  }

  /** Writes the lowest byte of each number. */
  private put(numbers: readonly number[]): void {
    this.reserve(numbers.length);
    for (const number of numbers) this.bytes[this.size++] = number;
  }

  private reserve(length: number): void {
    if (this.size + length <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.size + length));
    larger.set(this.bytes);
    this.bytes = larger;
  }
}
