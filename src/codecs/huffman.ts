// Huffman codes, which deflate, WebP and JPEG all build in the same way.
import type { BitWriter } from './bits';

/** A code of up to 16 bits, back to front. It swaps neighbouring bits, then pairs, fours and bytes. */
export function reversed(code: number, length: number): number {
  let bits = ((code & 0x5555) << 1) | ((code >> 1) & 0x5555);
  bits = ((bits & 0x3333) << 2) | ((bits >> 2) & 0x3333);
  bits = ((bits & 0x0f0f) << 4) | ((bits >> 4) & 0x0f0f);
  return (((bits & 0xff) << 8) | (bits >> 8)) >> (16 - length);
}

/** A canonical Huffman code, with no code over `longest` bits. */
export class HuffmanCode {
  /** How often each symbol occurs. The user counts, and `build` clears. */
  readonly counts: Int32Array;
  /** The length of each symbol's code, or 0 if it is not used. */
  readonly lengths: Uint8Array;
  /** Each symbol's code, with its first bit lowest. */
  readonly codes: Int32Array;
  /** One more than the last symbol that is used. */
  size = 0;

  /** The used symbols, rarest first, each with its count in the bits above `symbolBits`. */
  private readonly leaves: Int32Array;
  private readonly symbolBits: number;
  // The nodes of the tree: first its leaves, then its inner nodes in the order in which they are made.
  private readonly weights: Int32Array;
  private readonly parents: Int32Array;
  private readonly depths: Int32Array;
  private readonly nextCode = new Int32Array(17);

  constructor(
    symbols: number,
    private readonly longest: number,
  ) {
    this.counts = new Int32Array(symbols);
    this.lengths = new Uint8Array(symbols);
    this.codes = new Int32Array(symbols);
    this.leaves = new Int32Array(symbols);
    this.symbolBits = 32 - Math.clz32(symbols - 1);
    this.weights = new Int32Array(2 * symbols);
    this.parents = new Int32Array(2 * symbols);
    this.depths = new Int32Array(2 * symbols);
  }

  /** Chooses the code for the counts so far. */
  build(): void {
    const { leaves, depths, lengths, codes, nextCode, longest } = this;
    const used = this.takeLeaves();
    // Raising the rarest counts flattens a tree that is too deep.
    let floor = 1;
    while (this.growTree(used, floor) > longest) floor *= 2;

    lengths.fill(0);
    nextCode.fill(0);
    for (let i = 0; i < used; i++) {
      lengths[leaves[i] & ((1 << this.symbolBits) - 1)] = depths[i];
      nextCode[depths[i] + 1] += 2;
    }
    for (let length = 2; length <= longest; length++) nextCode[length] += 2 * nextCode[length - 1];
    for (let symbol = 0; symbol < this.size; symbol++) {
      const length = lengths[symbol];
      if (length > 0) codes[symbol] = reversed(nextCode[length]++, length);
    }
  }

  /** Moves the counts to `leaves`, and returns how many there are. A code needs at least two. */
  private takeLeaves(): number {
    const { counts, leaves, symbolBits } = this;
    const maxCount = 0x7fffffff >> symbolBits;
    let used = 0;
    for (let symbol = 0; symbol < counts.length; symbol++) {
      if (counts[symbol] === 0) continue;
      leaves[used++] = (Math.min(counts[symbol], maxCount) << symbolBits) | symbol;
      this.size = symbol + 1;
    }
    if (used < 2) {
      counts[counts[0] === 0 ? 0 : 1] = 1;
      return this.takeLeaves();
    }
    counts.fill(0);
    leaves.subarray(0, used).sort();
    return used;
  }

  /** Builds the tree over `count` leaves, none lighter than `floor`, and returns its depth. */
  private growTree(count: number, floor: number): number {
    const { leaves, weights, parents, depths } = this;
    for (let i = 0; i < count; i++) weights[i] = Math.max(floor, leaves[i] >> this.symbolBits);
    const root = 2 * count - 2;
    for (let made = count, leaf = 0, inner = count; made <= root; made++) {
      weights[made] = 0;
      for (let child = 0; child < 2; child++) {
        const takesLeaf = leaf < count && (inner === made || weights[leaf] <= weights[inner]);
        const lightest = takesLeaf ? leaf++ : inner++;
        weights[made] += weights[lightest];
        parents[lightest] = made;
      }
    }
    depths[root] = 0;
    for (let node = root - 1; node >= 0; node--) depths[node] = depths[parents[node]] + 1;
    return depths[0];
  }
}

// Three of a length list's symbols stand for several lengths at once, and have extra bits for how many.
export const [REPEAT_LAST, FEW_ZEROS, MANY_ZEROS] = [16, 17, 18];
export const EXTRA_BITS = [2, 3, 7];

/**
 * The lengths of codes, in the form in which deflate and WebP send them ahead (RFC 1951, 3.2.7). The
 * list has a Huffman code of its own, whose lengths are written in the format's `order`.
 */
export class LengthList {
  size = 0;
  private readonly code = new HuffmanCode(19, 7);
  /** The list's symbols, each plus 32 times the value of its extra bits. */
  private readonly listed: Int32Array;

  constructor(
    maxLengths: number,
    private readonly order: readonly number[],
  ) {
    this.listed = new Int32Array(maxLengths);
  }

  add({ lengths, size }: HuffmanCode): void {
    const { listed } = this;
    let at = this.size;
    for (let symbol = 0; symbol < size;) {
      const length = lengths[symbol];
      const maxRepeats = symbol > 0 && lengths[symbol - 1] === length ? 6 : 1;
      const end = Math.min(size, symbol + (length === 0 ? 138 : maxRepeats));
      let same = 1;
      while (symbol + same < end && lengths[symbol + same] === length) same++;
      if (same < 3) listed[at] = length;
      else if (length > 0) listed[at] = REPEAT_LAST + 32 * (same - 3);
      else if (same < 11) listed[at] = FEW_ZEROS + 32 * (same - 3);
      else listed[at] = MANY_ZEROS + 32 * (same - 11);
      this.code.counts[listed[at] & 31]++;
      at++;
      symbol += same < 3 ? 1 : same;
    }
    this.size = at;
  }

  /** Chooses and writes the list's own code. */
  writeCode(bits: BitWriter): void {
    const { code, order } = this;
    code.build();
    let count = order.length;
    while (count > 4 && code.lengths[order[count - 1]] === 0) count--;
    bits.write(count - 4, 4);
    for (let i = 0; i < count; i++) bits.write(code.lengths[order[i]], 3);
  }

  /** Writes the list, and empties it. */
  writeLengths(bits: BitWriter): void {
    const { code, listed, size } = this;
    for (let i = 0; i < size; i++) {
      const symbol = listed[i] & 31;
      bits.write(code.codes[symbol], code.lengths[symbol]);
      if (symbol >= REPEAT_LAST) bits.write(listed[i] >> 5, EXTRA_BITS[symbol - REPEAT_LAST]);
    }
    this.size = 0;
  }
}
