// From the colours that a frame sets to its colour table, and their indices in it.
import { bitsFor } from './blocks';
import { Histogram } from './histogram';
import { ColorCounter, ColorSet, MAX_COLORS } from './color-set';
import { indexInMix } from './nearest';
import { Quantizer } from './quantizer';
import type { Picture, Runs } from './runs';

/** A table of more bits than this costs more bytes than its shorter indices save. */
const MAX_BITS_WORTH_A_TABLE = 5;
/** LZW in a GIF takes no shorter index. */
const MIN_INDEX_BITS = 2;

/** What a frame's indices refer to. */
export interface FrameTable {
  /** Without one of its own, the frame uses the file's. */
  readonly table: Int32Array | undefined;
  readonly indexBits: number;
}

/** Chooses the colour tables of one GIF. Index 0 of each is transparent. */
export class GifColors {
  /** The file's table: the colours of the first frame, the commonest first, for short indices. */
  readonly shared = new ColorSet();
  private readonly own = new ColorSet();
  private readonly histogram = new Histogram();
  private readonly counter: ColorCounter;
  private readonly quantizer: Quantizer;

  constructor(
    private readonly picture: Picture,
    dither: boolean,
  ) {
    this.counter = new ColorCounter(picture.pixels);
    this.quantizer = new Quantizer(picture.pixels.length, dither);
  }

  /** True once, when an inexact GIF reaches a picture that it can hold exactly: draw it all again. */
  becomesExact(): boolean {
    if (this.quantizer.isExact || this.counter.hasTooMany()) return false;
    this.quantizer.reset();
    return true;
  }

  /** Fills `indexed` with the pixels of `changed`, whose values are opaque colours and are used up. */
  index(changed: Runs, indexed: Runs): FrameTable {
    const { histogram, quantizer } = this;
    histogram.count(changed);
    const isExact = quantizer.isExact && histogram.set.size <= MAX_COLORS;
    if (isExact) quantizer.recordExact(histogram);
    const mixes = isExact
      ? histogram.set.list().slice()
      : quantizer.mixesFor(histogram, histogram.flatColors(changed, this.picture));
    const mixSize = isExact ? 1 : quantizer.mixSize;

    if (this.shared.size === 0) this.fillShared(mixes, mixSize);
    const table = this.indexMixes(mixes);
    indexed.clear();
    if (mixSize === 1) copyRuns(changed, mixes, indexed);
    else ditherRuns(changed, mixes, mixSize, this.picture.width, indexed);
    return table;
  }

  private fillShared(mixes: Int32Array, mixSize: number): void {
    const { own, shared, histogram } = this;
    const areas = new Float64Array(MAX_COLORS);
    for (const [i, color] of mixes.entries()) {
      const number = own.add(color);
      areas[number] += histogram.areas[Math.floor(i / mixSize)];
    }
    shared.add(0);
    const byArea = (a: number, b: number): number => areas[own.find(b)] - areas[own.find(a)];
    for (const color of [...own.list()].sort(byArea)) shared.add(color);
  }

  /** Replaces each colour by its index in the table that makes the smaller frame. */
  private indexMixes(mixes: Int32Array): FrameTable {
    const { own, shared } = this;
    own.clear();
    own.add(0);
    for (let i = 0; i < mixes.length; i++) own.add(mixes[i]);
    let highest = 0;
    for (let i = 1; i < own.size; i++) {
      const index = shared.find(own.colors[i]);
      highest = Math.max(highest, index < 0 ? Infinity : index);
    }
    const ownBits = Math.max(MIN_INDEX_BITS, bitsFor(own.size));
    const sharedBits = Math.max(MIN_INDEX_BITS, bitsFor(highest + 1));
    const usesShared =
      highest < Infinity && (sharedBits <= ownBits + 1 || ownBits > MAX_BITS_WORTH_A_TABLE);
    const chosen = usesShared ? shared : own;
    for (let i = 0; i < mixes.length; i++) mixes[i] = chosen.find(mixes[i]);
    return usesShared
      ? { table: undefined, indexBits: sharedBits }
      : { table: own.list(), indexBits: ownBits };
  }
}

function copyRuns({ count, starts, lengths, values }: Runs, indices: Int32Array, to: Runs): void {
  for (let run = 0; run < count; run++) to.add(starts[run], lengths[run], indices[values[run]]);
}

function ditherRuns(from: Runs, mixes: Int32Array, mixSize: number, width: number, to: Runs): void {
  const { count, starts, lengths, values } = from;
  for (let run = 0; run < count; run++) {
    const mix = values[run] * mixSize;
    if (mixes[mix] === mixes[mix + mixSize - 1]) {
      to.add(starts[run], lengths[run], mixes[mix]);
      continue;
    }
    const y = (starts[run] / width) | 0;
    for (let at = starts[run], end = at + lengths[run]; at < end; at++) {
      to.add(at, 1, mixes[mix + indexInMix(at - y * width, y)]);
    }
  }
}
