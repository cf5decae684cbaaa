/** The tables of one face of a font file, by their tags. */
export type Tables = ReadonlyMap<string, Uint8Array>;

/** Reads big-endian values in turn. It throws a RangeError at the end of the data. */
export class Reader {
  private readonly view: DataView;

  constructor(
    private readonly data: Uint8Array,
    public position = 0,
  ) {
    this.view = new DataView(data.buffer, data.byteOffset, data.length);
  }

  u8(): number {
    return this.view.getUint8(this.position++);
  }

  u16(): number {
    return this.view.getUint16(this.advance(2));
  }

  i16(): number {
    return this.view.getInt16(this.advance(2));
  }

  u32(): number {
    return this.view.getUint32(this.advance(4));
  }

  tag(): string {
    return String.fromCharCode(...this.bytes(4));
  }

  bytes(length: number): Uint8Array {
    const start = this.advance(length);
    if (this.position > this.data.length) throw new RangeError('The data is cut short.');
    return this.data.subarray(start, this.position);
  }

  skip(length: number): this {
    this.position += length;
    return this;
  }

  private advance(length: number): number {
    this.position += length;
    return this.position - length;
  }
}
