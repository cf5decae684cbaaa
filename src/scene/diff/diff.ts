// The boxes in which two scenes differ.
import { checked } from '../../check/expect';
import { grown, hasArea, wholePixels } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import { hasSize, inkBounds } from '../bounds';
import { blockAt } from '../builders/arguments';
import type { Block, Scene, SceneNode } from '../nodes';
import { hashBox, hashNode, sameBox, sameNode } from './equality';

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
  // Most items keep their index from one list to the next, and need no hashing.
  const partners = new Int32Array(after.length).fill(NONE);
  const unused: number[] = [];
  for (let i = 0; i < before.length; i++) {
    if (i < after.length && same(before[i], after[i])) partners[i] = i;
    else unused.push(i);
  }

  // An open-addressed table of pairs: a hash, and the first place in `unused` that has it.
  const table = new Int32Array(2 ** Math.ceil(Math.log2(3 * unused.length + 4)));
  const mask = table.length - 2;
  const slotOf = (key: number): number => {
    let slot = key & mask;
    while (table[slot] !== 0 && table[slot] !== key) slot = (slot + 2) & mask;
    return slot;
  };
  /** The next place with the same hash. */
  const next = new Int32Array(unused.length);
  for (let place = unused.length - 1; place >= 0; place--) {
    const key = hash(before[unused[place]]) | 1;
    const slot = slotOf(key);
    next[place] = table[slot] === 0 ? NONE : table[slot + 1];
    table[slot] = key;
    table[slot + 1] = place;
  }
  for (let i = 0; i < after.length; i++) {
    if (partners[i] !== NONE) continue;
    const slot = slotOf(hash(after[i]) | 1);
    const place = table[slot] === 0 ? NONE : table[slot + 1];
    if (place === NONE) continue;
    table[slot + 1] = next[place];
    if (same(before[unused[place]], after[i])) partners[i] = unused[place];
  }
  return partners;
}

/** The positions of a longest increasing subsequence of `indices`. A -1 is skipped. */
function longestIncreasing(indices: Int32Array): Int32Array {
  const ends = new Int32Array(indices.length); // ends[n]: where the best run of length n + 1 ends
  const previous = new Int32Array(indices.length);
  let longest = 0;
  for (let at = 0; at < indices.length; at++) {
    const index = indices[at];
    if (index === NONE) continue;
    let high = longest;
    let low = high > 0 && indices[ends[high - 1]] < index ? high : 0;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (indices[ends[middle]] < index) low = middle + 1;
      else high = middle;
    }
    previous[at] = low > 0 ? ends[low - 1] : NONE;
    ends[low] = at;
    if (low === longest) longest++;
  }
  for (let n = longest - 1; n > 0; n--) ends[n - 1] = previous[ends[n]];
  return ends.subarray(0, longest);
}

/**
 * The items of each list that are left when a sequence common to both is taken out. If the lists
 * are things painted in order, the two pictures can differ only where these lie.
 */
export function differences<T>(
  before: readonly T[],
  after: readonly T[],
  hash: (item: T) => number,
  same: (a: T, b: T) => boolean,
): [removed: T[], added: T[]] {
  const partners = match(before, after, hash, same);
  const removed: T[] = [];
  const added: T[] = [];
  let [old, now] = [0, 0];
  const skipTo = (oldEnd: number, nowEnd: number): void => {
    for (; old < oldEnd; old++) removed.push(before[old]);
    for (; now < nowEnd; now++) added.push(after[now]);
    old++;
    now++;
  };
  for (const at of longestIncreasing(partners)) skipTo(partners[at], at);
  skipTo(before.length, after.length);
  return [removed, added];
}

/** A renderer's curves are approximate, and may stray this far outside their box. */
const STRAY = 0.25;

const boxOf = (node: SceneNode): Box =>
  wholePixels(grown(inkBounds(node), 'w' in node ? 0 : STRAY));

const boxesOf = (nodes: Scene): Box[] => nodes.filter(hasSize).map(boxOf).filter(hasArea);

/**
 * Boxes, in whole scene units, outside which the two scenes look the same. They may overlap, and
 * there are none if the scenes are equal.
 *
 * @example
 * ```ts
 * for (const { x, y, w, h } of diff(view(before), view(after))) repaint(x, y, w, h);
 * ```
 */
export function diff(before: Block, after: Block): readonly Box[] {
  const [removed, added] = checked('INVALID_SCENE', () => {
    const from = blockAt(before, 'diff before').scene;
    const to = blockAt(after, 'diff after').scene;
    return differences(from, to, hashNode, sameNode).map(boxesOf);
  });
  const repeats = match(removed, added, hashBox, sameBox);
  return removed.concat(added.filter((_, i) => repeats[i] < 0));
}
