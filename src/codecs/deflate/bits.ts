/** Where each stream starts. One that outgrows it moves to a buffer of its own. */
const shared = new DataView(new ArrayBuffer(1 << 18));

/** Packs bits into bytes, lowest first. A `code` is its bits << 5 | their number, 24 at most. */
export class BitWriter {
  private view: DataView = shared;
  private size = 0;
  /** The byte that is not yet full. */
  private pending = 0;
  private pendingBits = 0;

  /** Starts a new stream. */
  clear(): void {
    this.view = shared;
    this.size = this.pending = this.pendingBits = 0;
  }

  /** Makes room for this many more bytes. */
  reserve(bytes: number): void {
    if (this.size + bytes <= this.view.byteLength) return;
    const larger = new Uint8Array(2 * (this.size + bytes));
    larger.set(this.bytes());
    this.view = new DataView(larger.buffer);
  }

  write(bits: number, count: number): void {
    const all = this.pending | (bits << this.pendingBits);
    const allBits = this.pendingBits + count;
    this.view.setInt32(this.size, all, true);
    this.size += allBits >> 3;
    this.pending = all >> (allBits & ~7);
    this.pendingBits = allBits & 7;
  }

  /** Writes the code of each of the first `count` symbols. It is `write`, with its state in registers. */
  writeCodes(symbols: Uint16Array, count: number, codes: Int32Array): void {
    const { view } = this;
    let { size, pending, pendingBits } = this;
    for (let i = 0; i < count; i++) {
      const code = codes[symbols[i]];
      pending |= (code >> 5) << pendingBits;
      pendingBits += code & 31;
      view.setInt32(size, pending, true);
      size += pendingBits >> 3;
      pending >>= pendingBits & ~7;
      pendingBits &= 7;
    }
    this.size = size;
    this.pending = pending;
    this.pendingBits = pendingBits;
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
