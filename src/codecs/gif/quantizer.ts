import type { Packed } from '../../color/packed';
import { quantize } from './gifenc';

/** One index of a GIF's 256 is kept for "unchanged". */
const MOST_COLORS = 255;

const SAMPLES = 4096;
/** A colour with this share of the samples is a flat area, and is kept exactly. */
const FLAT_SHARE = 1 / 128;

function distance(a: Packed, b: Packed): number {
  let sum = 0;
  for (let shift = 0; shift < 24; shift += 8)
    sum += (((a >> shift) & 255) - ((b >> shift) & 255)) ** 2;
  return sum;
}

/** A colour's cell in a cube of 64 levels a channel. */
const cellOf = (color: Packed): number =>
  ((color >> 2) & 0x3f) | ((color >> 4) & 0xfc0) | ((color >> 6) & 0x3f000);

/** Evenly spread colours. The golden ratio's steps fall in with no pattern of the picture. */
const samplesOf = (colors: Int32Array): Int32Array =>
  colors.length <= SAMPLES
    ? colors.slice()
    : new Int32Array(SAMPLES).map(
        (_, i) => colors[Math.floor(((i * 0.618033988749895) % 1) * colors.length)],
      );

function choose(colors: Int32Array): Set<Packed> {
  const samples = samplesOf(colors);
  const counts = new Map<Packed, number>();
  for (const color of samples) counts.set(color, (counts.get(color) ?? 0) + 1);
  const flat = [...counts].filter(([, count]) => count > samples.length * FLAT_SHARE);
  const chosen = new Set(flat.map(([color]) => color));
  const rest = samplesOf(colors.filter((color) => !chosen.has(color)));
  for (const [r, g, b] of quantize(new Uint8Array(rest.buffer), MOST_COLORS - chosen.size)) {
    if (chosen.size < MOST_COLORS) chosen.add(r | (g << 8) | (b << 16) | 0xff000000);
  }
  return chosen;
}

/**
 * Stands 255 colours in for more. It is kept from frame to frame, so that a colour always gets the
 * same stand-in, and nothing flickers or leaves a trail.
 */
export class Quantizer {
  private readonly chosen: Set<Packed>;
  /** The stand-in for each cell of the cube that has been asked for; else 0. */
  private readonly standIns = new Int32Array(64 ** 3);
  private readonly firstError: number;

  /** `colors` are opaque pixels, too many different ones for a frame. */
  constructor(colors: Int32Array) {
    this.chosen = choose(colors);
    this.firstError = this.errorOn(colors);
  }

  private nearest(color: Packed): Packed {
    let [best, least] = [0, Infinity];
    for (const candidate of this.chosen) {
      const apart = distance(color, candidate);
      if (apart < least) [best, least] = [candidate, apart];
    }
    return best;
  }

  reduce(color: Packed): Packed {
    if (this.chosen.has(color)) return color;
    return (this.standIns[cellOf(color)] ||= this.nearest((color & 0xfcfcfc) | 0x020202));
  }

  /** The stand-in that a colour has had, or the colour itself if it is new. */
  recall(color: Packed): Packed {
    return this.standIns[cellOf(color)] === 0 ? color : this.reduce(color);
  }

  private errorOn(colors: Int32Array): number {
    const samples = samplesOf(colors);
    return (
      samples.reduce((sum, color) => sum + distance(color, this.reduce(color)), 0) / samples.length
    );
  }

  /** Whether it serves these pixels about as well as those that it was made for. */
  suits(colors: Int32Array): boolean {
    return this.errorOn(colors) <= 3 * this.firstError + 48;
  }
}
