/** What a Map and a short key take for each entry. */
const ENTRY_BYTES = 160;

type Key = string | number;

/**
 * Values by name, within a bound in bytes. When the newer half is full it becomes the older half,
 * and what was in that and has not been used since is dropped. Every cache evicts in this way.
 */
export class BoundedCache<T> {
  private newer = new Map<Key, T>();
  private older = new Map<Key, T>();
  private bytes = 0;

  constructor(
    private readonly maxBytes: number,
    private readonly bytesOf: (value: T) => number,
  ) {}

  /** The value kept under `key`, if there is one. */
  find(key: Key): T | undefined {
    const recent = this.newer.get(key);
    if (recent !== undefined) return recent;
    const old = this.older.get(key);
    return old === undefined ? old : this.set(key, old);
  }

  /** Keeps `value` and returns it. */
  set(key: Key, value: T): T {
    if (this.bytes > this.maxBytes / 2) {
      this.older = this.newer;
      this.newer = new Map();
      this.bytes = 0;
    }
    this.newer.set(key, value);
    this.bytes +=
      ENTRY_BYTES + (typeof key === 'string' ? 2 * key.length : 0) + this.bytesOf(value);
    return value;
  }

  /** The value kept under `key`, or else the one that `make` gives. */
  get(key: Key, make: () => T): T {
    const known = this.find(key);
    return known === undefined ? this.set(key, make()) : known;
  }
}
