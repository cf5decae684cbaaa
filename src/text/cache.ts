/** What a Map and a short key take for each entry. */
const ENTRY_BYTES = 160;

/**
 * Values by name, within a bound in bytes. When the newer half is full it becomes the older half,
 * and what was in that and has not been used since is dropped.
 */
export class BoundedCache<T> {
  private newer = new Map<string | number, T>();
  private older = new Map<string | number, T>();
  private bytes = 0;

  constructor(
    private readonly mostBytes: number,
    private readonly bytesOf: (value: T) => number,
  ) {}

  /** The value kept under `key`, or else the one that `make` gives. */
  get(key: string | number, make: () => T): T {
    const known = this.newer.get(key);
    if (known !== undefined) return known;
    const value = this.older.get(key) ?? make();
    if (this.bytes > this.mostBytes / 2) {
      this.older = this.newer;
      this.newer = new Map();
      this.bytes = 0;
    }
    this.newer.set(key, value);
    this.bytes +=
      ENTRY_BYTES + (typeof key === 'string' ? 2 * key.length : 0) + this.bytesOf(value);
    return value;
  }
}
