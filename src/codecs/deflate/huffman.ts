/** Each stream starts in a buffer of this size, which is kept. A longer one gets its own. */
const KEPT_BYTES = 1 << 18;

/** Packs bits into bytes, lowest first. */
export class BitWriter {
  private readonly kept = new DataView(new ArrayBuffer(KEPT_BYTES));
  private view: DataView = this.kept;
  private size = 0;
  /** The byte that is not yet full. */
  private pending = 0;
  private pendingBits = 0;

  /** Starts a new stream. */
  clear(): void {
    this.view = this.kept;
    this.size = this.pending = this.pendingBits = 0;
  }

  /** Makes room for this many more bytes. */
  reserve(bytes: number): void {
    if (this.size + bytes <= this.view.byteLength) return;
    const larger = new Uint8Array(2 * (this.size + bytes));
    larger.set(this.bytes());
    this.view = new DataView(larger.buffer);
  }

  /** Writes up to 24 bits. */
  write(bits: number, count: number): void {
    const all = this.pending | (bits << this.pendingBits);
    const allBits = this.pendingBits + count;
    this.view.setInt32(this.size, all, true);
    this.size += allBits >> 3;
    this.pending = all >> (allBits & ~7);
    this.pendingBits = allBits & 7;
  }

  /** Fills the last byte with zeros. */
  align(): void {
    this.write(0, -this.pendingBits & 7);
  }

  /** The whole bytes so far, not copied. */
  bytes(): Uint8Array {
    return new Uint8Array(this.view.buffer, 0, this.size);
  }
}

/** A code of up to 16 bits, back to front. It swaps neighbouring bits, then pairs, fours and bytes. */
function reversed(code: number, length: number): number {
  let bits = ((code & 0x5555) << 1) | ((code >> 1) & 0x5555);
  bits = ((bits & 0x3333) << 2) | ((bits >> 2) & 0x3333);
  bits = ((bits & 0x0f0f) << 4) | ((bits >> 4) & 0x0f0f);
  return (((bits & 0xff) << 8) | (bits >> 8)) >> (16 - length);
}

/** A canonical Huffman code, as deflate has them, for an alphabet of up to 512 symbols. */
export class HuffmanCode {
  /** How often each symbol occurs. The user counts, and `build` clears. */
  readonly counts: Int32Array;
  /** The length of each symbol's code, or 0 if it is not used. */
  readonly lengths: Uint8Array;
  /** Each symbol's code, with its first bit lowest. */
  readonly codes: Int32Array;
  /** One more than the last symbol that is used. */
  size = 0;

  /** The used symbols, rarest first, each as its count times 512 plus the symbol. */
  private readonly leaves: Int32Array;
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
    this.weights = new Int32Array(2 * symbols);
    this.parents = new Int32Array(2 * symbols);
    this.depths = new Int32Array(2 * symbols);
  }

  /** Chooses the code for the counts so far. */
  build(): void {
    const { leaves, depths, lengths, codes, nextCode, longest } = this;
    const used = this.takeLeaves();
    // Raising the rarest counts flattens a tree that is too deep.
    for (let floor = 1; this.growTree(used, floor) > longest;) floor *= 2;

    lengths.fill(0);
    nextCode.fill(0);
    for (let i = 0; i < used; i++) {
      lengths[leaves[i] & 511] = depths[i];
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
    const { counts, leaves } = this;
    let used = 0;
    for (let symbol = 0; symbol < counts.length; symbol++) {
      if (counts[symbol] === 0) continue;
      leaves[used++] = (counts[symbol] << 9) | symbol;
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
    for (let i = 0; i < count; i++) weights[i] = Math.max(floor, leaves[i] >> 9);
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
