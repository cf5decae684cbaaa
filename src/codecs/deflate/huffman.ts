const MOST_SYMBOLS = 512;

// Scratch space. The tree's leaves come first, lightest first, then its inner nodes as they are made.
const leaves = new Int32Array(MOST_SYMBOLS); // count << 9 | symbol
const weights = new Int32Array(2 * MOST_SYMBOLS);
const parents = new Int32Array(2 * MOST_SYMBOLS);
const depths = new Int32Array(2 * MOST_SYMBOLS);
const nextCode = new Int32Array(17);

/** Builds the tree over `count` leaves, none lighter than `floor`, and returns its depth. */
function grow(count: number, floor: number): number {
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

function reversed(code: number, length: number): number {
  let result = 0;
  for (let bit = 0; bit < length; bit++) result = (result << 1) | ((code >> bit) & 1);
  return result;
}

/**
 * Fills `codes` with deflate's canonical Huffman code for `counts`, of which at least two are above
 * 0. An entry is its bits, first bit lowest, << 5 | their number; it is 0 for an unused symbol.
 */
export function huffmanCode(counts: Int32Array, longest: number, codes: Int32Array): void {
  let used = 0;
  for (let symbol = 0; symbol < counts.length; symbol++) {
    if (counts[symbol] > 0) leaves[used++] = (counts[symbol] << 9) | symbol;
  }
  leaves.subarray(0, used).sort();
  // Raising the rarest counts flattens a tree that is too deep.
  for (let floor = 1; grow(used, floor) > longest;) floor *= 2;

  codes.fill(0);
  nextCode.fill(0);
  for (let i = 0; i < used; i++) {
    codes[leaves[i] & 511] = depths[i];
    nextCode[depths[i] + 1] += 2;
  }
  for (let length = 2; length <= longest; length++) nextCode[length] += 2 * nextCode[length - 1];
  for (let symbol = 0; symbol < codes.length; symbol++) {
    const length = codes[symbol];
    if (length > 0) codes[symbol] |= reversed(nextCode[length]++, length) << 5;
  }
}
