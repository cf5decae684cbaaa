// What a value held at one moment, so that a later change to it can be found and named.

/** Each leaf by its place, as in `scene[1].color`. Binary data is one leaf, a copy of its bytes. */
export type Snapshot = ReadonlyMap<string, unknown>;

/** The parts of plain data. Any other object may hold ids or handles that rightly differ. */
function partsOf(value: object): [key: string, part: unknown][] {
  if (Array.isArray(value) || value instanceof Map || value instanceof Set) {
    return [...(value as Iterable<unknown>)].map((part, i) => [`[${i}]`, part]);
  }
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null) return [];
  return Object.entries(value).map(([key, part]) => [`.${key}`, part]);
}

export function snapshot(root: unknown, name: string): Snapshot {
  const leaves = new Map<string, unknown>();
  const ancestors = new Set<unknown>();
  const visit = (value: unknown, place: string): void => {
    if (value instanceof ArrayBuffer) return visit(new Uint8Array(value), place);
    if (ArrayBuffer.isView(value)) {
      leaves.set(place, new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice());
    } else if (typeof value === 'function' || typeof value === 'symbol' || ancestors.has(value)) {
      leaves.set(place, typeof value);
    } else if (typeof value === 'object' && value !== null) {
      leaves.set(place, 'object');
      ancestors.add(value);
      for (const [key, part] of partsOf(value)) visit(part, place + key);
      ancestors.delete(value);
    } else leaves.set(place, value);
  };
  visit(root, name);
  return leaves;
}

const same = (a: unknown, b: unknown): boolean =>
  a instanceof Uint8Array && b instanceof Uint8Array
    ? a.length === b.length && a.every((byte, i) => byte === b[i])
    : Object.is(a, b);

/** The first place at which two snapshots differ, if there is one. */
export const firstChange = (before: Snapshot, after: Snapshot): string | undefined =>
  [...before.keys(), ...after.keys()].find(
    (place) => before.has(place) !== after.has(place) || !same(before.get(place), after.get(place)),
  );
