// Chooses a few colours to stand in for many. The colour cube is first cut into 4×4×4 cells, so that
// even one odd pixel gets a stand-in near it. Then the cluster with the most error is split in two,
// again and again.
import type { Packed } from '../../color/packed';
import { clamp } from '../../geometry/plane';
import { MAX_ERROR, opaque } from './nearest';

const SHIFTS = [0, 8, 16];
/** A cluster with so little squared error in all is not worth the bytes of another colour. */
const NEGLIGIBLE = 64;

/** Some colours, and the pixels that each covers. Clustering reorders both arrays. */
export interface WeightedColors {
  readonly colors: Int32Array;
  readonly weights: Int32Array;
}

/** The colours numbered `from` up to `to`. */
interface Cluster {
  readonly from: number;
  readonly to: number;
  readonly centre: Packed;
  /** The shift of the channel in which the colours vary most, their mean in it, and their error. */
  readonly shift: number;
  readonly mean: number;
  readonly error: number;
}

function measure({ colors, weights }: WeightedColors, from: number, to: number, shift: number) {
  let total = 0;
  let sum = 0;
  let squares = 0;
  let low = 255;
  let high = 0;
  for (let i = from; i < to; i++) {
    const value = (colors[i] >> shift) & 255;
    total += weights[i];
    sum += weights[i] * value;
    squares += weights[i] * value * value;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  const mean = sum / total;
  // The mean may lie at one end of a cell, too far from a rare colour at the other.
  const centre = clamp(Math.round(mean), high - MAX_ERROR, low + MAX_ERROR);
  return { shift, mean, centre, error: squares - centre * (2 * sum - centre * total) };
}

function clusterOf(all: WeightedColors, from: number, to: number): Cluster {
  const [r, g, b] = SHIFTS.map((shift) => measure(all, from, to, shift));
  const { shift, mean } = [r, g, b].reduce((most, it) => (it.error > most.error ? it : most));
  const centre = opaque(r.centre, g.centre, b.centre);
  return { from, to, centre, shift, mean, error: r.error + g.error + b.error };
}

/** Moves the colours whose channel is at most `value` to the front, and returns where they end. */
function partition(all: WeightedColors, from: number, to: number, shift: number, value: number) {
  const { colors, weights } = all;
  let end = from;
  for (let i = from; i < to; i++) {
    const color = colors[i];
    if (((color >> shift) & 255) > value) continue;
    const weight = weights[i];
    colors[i] = colors[end];
    weights[i] = weights[end];
    colors[end] = color;
    weights[end++] = weight;
  }
  return end;
}

/** A cluster for each cell of the cube that has colours. */
function cellsOf(all: WeightedColors): Cluster[] {
  let ranges = [[0, all.colors.length]];
  for (const shift of SHIFTS) {
    ranges = ranges.flatMap(([from, to]) => {
      const half = partition(all, from, to, shift, 127);
      const quarter = partition(all, from, half, shift, 63);
      const ends = [from, quarter, half, partition(all, half, to, shift, 191), to];
      return ends.slice(1).flatMap((end, i) => (end > ends[i] ? [[ends[i], end]] : []));
    });
  }
  return ranges.map(([from, to]) => clusterOf(all, from, to));
}

/**
 * Up to `most` colours, such that each of `all` is within MAX_ERROR of one. That is always possible
 * with 64. If it is not with `most`, they are the stand-ins for the cells with the most error.
 */
export function standInsFor(all: WeightedColors, most: number): Packed[] {
  const clusters = cellsOf(all).sort((a, b) => b.error - a.error);
  while (clusters.length < most) {
    let worst = 0;
    for (let i = 1; i < clusters.length; i++) {
      if (clusters[i].error > clusters[worst].error) worst = i;
    }
    const { from, to, shift, mean, error } = clusters[worst];
    if (error <= NEGLIGIBLE) break;
    const middle = partition(all, from, to, shift, mean);
    clusters[worst] = clusterOf(all, from, middle);
    clusters.push(clusterOf(all, middle, to));
  }
  return clusters.slice(0, most).map(({ centre }) => centre);
}
