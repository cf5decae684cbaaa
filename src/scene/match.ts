// Finding what two lists have in common, in close to linear time.

const NONE = -1;

/**
 * For each item of `after`, the index of an equal item of `before`, or -1. No index is used twice.
 * Equal items must hash alike. Items that only hash alike may be left without their partner.
 */
export function match<T>(
  before: readonly T[],
  after: readonly T[],
  hash: (item: T) => number,
  same: (a: T, b: T) => boolean,
): Int32Array {
  // An open-addressed table from a hash to the first unused index that has it; `next` chains on.
  const size = 2 ** Math.ceil(Math.log2(2 * before.length + 2));
  const table = new Int32Array(2 * size);
  const next = new Int32Array(before.length);
  const slotOf = (item: T): { slot: number; key: number } => {
    const key = hash(item) | 1;
    let slot = (key >>> 1) & (size - 1);
    while (table[2 * slot] !== 0 && table[2 * slot] !== key) slot = (slot + 1) & (size - 1);
    return { slot: 2 * slot, key };
  };
  for (let i = before.length - 1; i >= 0; i--) {
    const { slot, key } = slotOf(before[i]);
    next[i] = table[slot] === 0 ? NONE : table[slot + 1];
    table[slot] = key;
    table[slot + 1] = i;
  }
  return new Int32Array(after.length).map((_, i) => {
    const { slot } = slotOf(after[i]);
    const index = table[slot] === 0 ? NONE : table[slot + 1];
    if (index === NONE) return NONE;
    table[slot + 1] = next[index];
    return same(before[index], after[i]) ? index : NONE;
  });
}

/** The positions of a longest rising run among `indices`, last first. A -1 is passed over. */
function longestRise(indices: Int32Array): number[] {
  const ends: number[] = []; // ends[n]: where the best run of length n + 1 ends
  const previous = new Int32Array(indices.length);
  indices.forEach((index, at) => {
    if (index === NONE) return;
    let high = ends.length;
    let low = high > 0 && indices[ends[high - 1]] < index ? high : 0;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (indices[ends[middle]] < index) low = middle + 1;
      else high = middle;
    }
    previous[at] = low > 0 ? ends[low - 1] : NONE;
    ends[low] = at;
  });
  const run: number[] = [];
  for (let at = ends.at(-1) ?? NONE; at !== NONE; at = previous[at]) run.push(at);
  return run;
}

/**
 * The items of each list that are left when a sequence common to both is taken out. If the lists
 * are things painted in order, the two pictures can differ only where these lie.
 */
export function leftOver<T>(
  before: readonly T[],
  after: readonly T[],
  hash: (item: T) => number,
  same: (a: T, b: T) => boolean,
): [gone: T[], come: T[]] {
  const partners = match(before, after, hash, same);
  const [keptBefore, keptAfter] = [new Uint8Array(before.length), new Uint8Array(after.length)];
  for (const at of longestRise(partners)) keptBefore[partners[at]] = keptAfter[at] = 1;
  return [before.filter((_, i) => !keptBefore[i]), after.filter((_, i) => !keptAfter[i])];
}
