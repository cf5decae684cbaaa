/** Each stream starts in a buffer of this size, which is kept. A longer one gets its own. */
const KEPT_BYTES = 1 << 19;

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
