// Chooses a few colours to substitute for many. The colour cube is first cut into 4×4×4 cells, so that
// even one odd pixel gets a substitute near it. Then the cluster with the most error is split in two,
// again and again.
import type { Packed } from '../../color/packed';
import { clamp } from '../../geometry/plane';
import { MAX_ERROR, opaque } from './nearest';

/** A cluster with so little squared error in all is not worth the bytes of another colour. */
const NEGLIGIBLE = 64;

/** Colours, and the pixels that each covers. Only those in `numbers` are clustered, which reorders it. */
export interface WeightedColors {
  readonly colors: Int32Array;
  readonly areas: Int32Array;
  readonly numbers: Int32Array;
}

/** The colours at the positions `from` up to `to` of `numbers`. */
export interface Cluster {
  readonly from: number;
  readonly to: number;
  readonly centre: Packed;
  /** The shift of the channel in which the colours vary most, and their mean in it. */
  readonly shift: number;
  readonly mean: number;
  /** The sum of their pixels' squared distances from the centre. */
  readonly error: number;
}

function measure(
  { colors, areas, numbers }: WeightedColors,
  from: number,
  to: number,
  shift: number,
) {
  let total = 0;
  let sum = 0;
  let squares = 0;
  let low = 255;
  let high = 0;
  for (let i = from; i < to; i++) {
    const value = (colors[numbers[i]] >> shift) & 255;
    const area = areas[numbers[i]];
    total += area;
    sum += area * value;
    squares += area * value * value;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  const mean = sum / total;
  // The mean may lie at one end of a cell, too far from a rare colour at the other.
  const centre = clamp(Math.round(mean), high - MAX_ERROR, low + MAX_ERROR);
  return { shift, mean, centre, error: squares - centre * (2 * sum - centre * total) };
}

function clusterOf(all: WeightedColors, from: number, to: number): Cluster {
  const red = measure(all, from, to, 0);
  const green = measure(all, from, to, 8);
  const blue = measure(all, from, to, 16);
  const wider = green.error > red.error ? green : red;
  const { shift, mean } = blue.error > wider.error ? blue : wider;
  const centre = opaque(red.centre, green.centre, blue.centre);
  return { from, to, centre, shift, mean, error: red.error + green.error + blue.error };
}

/** Moves the colours up to a cluster's mean to its front, and returns where they end. */
function partition(
  { colors, numbers }: WeightedColors,
  { from, to, shift, mean }: Cluster,
): number {
  let end = from;
  for (let i = from; i < to; i++) {
    const number = numbers[i];
    if (((colors[number] >> shift) & 255) > mean) continue;
    numbers[i] = numbers[end];
    numbers[end++] = number;
  }
  return end;
}

const cellOf = (color: Packed): number =>
  ((color >> 2) & 0x30) | ((color >> 12) & 0xc) | ((color >> 22) & 3);

/** A cluster for each cell of the cube that has colours. It is a counting sort. */
function cellsOf(all: WeightedColors): Cluster[] {
  const { colors, numbers } = all;
  const unsorted = numbers.slice();
  const starts = new Int32Array(64 + 1);
  for (let i = 0; i < numbers.length; i++) starts[cellOf(colors[unsorted[i]])]++;
  for (let cell = 1; cell <= 64; cell++) starts[cell] += starts[cell - 1];
  for (let i = numbers.length - 1; i >= 0; i--)
    numbers[--starts[cellOf(colors[unsorted[i]])]] = unsorted[i];
  const clusters: Cluster[] = [];
  for (let cell = 0; cell < 64; cell++) {
    if (starts[cell] < starts[cell + 1])
      clusters.push(clusterOf(all, starts[cell], starts[cell + 1]));
  }
  return clusters;
}

/**
 * Up to `most` clusters, whose colours are within MAX_ERROR of their centres. 64 always hold all the
 * colours. If `most` cannot, they are the cells with the most error.
 */
export function clustersOf(all: WeightedColors, most: number): Cluster[] {
  const clusters = cellsOf(all).sort((a, b) => b.error - a.error);
  while (clusters.length < most) {
    let worst = 0;
    for (let i = 1; i < clusters.length; i++)
      if (clusters[i].error > clusters[worst].error) worst = i;
    const cluster = clusters[worst];
    if (cluster.error <= NEGLIGIBLE) break;
    const middle = partition(all, cluster);
    clusters[worst] = clusterOf(all, cluster.from, middle);
    clusters.push(clusterOf(all, middle, cluster.to));
  }
  return clusters.slice(0, most);
}
