// Decides how each colour of a frame is shown, when the picture has more than one table holds.
import type { Histogram } from './histogram';
import { clustersOf } from './clusters';
import { ColorHistory, ColorSet, MAX_COLORS } from './color-set';
import { channelDistance, fillMix, MIX_SIZE, NearestColors, squaredDistance } from './nearest';

/** A flat colour is worth new substitutes if the old ones miss it by more than this in a channel. */
const FLAT_ERROR = 8;
/** Up to this many flat colours are all shown exactly. */
const MAX_FLAT = 128;
/** Before the first frame. */
const NO_FRAME = 0;
/** However many colours a stream meets, its history holds no more than a few pictures' worth. */
const maxRemembered = (pixels: number): number => 65_536 + 2 * pixels;

/** One frame's colours while their substitutes are chosen. The arrays go by a colour's number. */
interface Choice {
  readonly colors: Int32Array;
  readonly areas: Int32Array;
  /** The sum of `areas`. */
  readonly area: number;
  readonly flat: Uint8Array;
  /** `mixSize` substitutes for each colour. */
  readonly mixes: Int32Array;
  /** All the substitutes so far. */
  readonly table: ColorSet;
  /** The numbers of the colours that take none from the history. */
  readonly fresh: number[];
}

/** Chooses substitutes for the frames of one GIF. */
export class Quantizer {
  /** The substitutes that each colour gets: one, or a mix of several to dither with. */
  readonly mixSize: number;
  /** Whether every pixel of the GIF so far shows its true colour. */
  isExact = true;
  private readonly history: ColorHistory;
  /** It serves each choice in turn. */
  private readonly table = new ColorSet();
  private frame = 0;
  /** The mean squared error of the inexact pixels, when a table was last chosen from scratch. */
  private usualError = 0;

  constructor(
    private readonly pixelCount: number,
    dither: boolean,
  ) {
    this.mixSize = dither ? MIX_SIZE : 1;
    this.history = new ColorHistory(this.mixSize);
  }

  /** Forgets all substitutes, before the whole picture is drawn again. */
  reset(): void {
    this.history.set.clear();
    this.isExact = true;
  }

  /** Records a frame whose colours are all shown as they are. */
  recordExact({ set }: Histogram): void {
    const { history, mixSize } = this;
    this.beginFrame();
    for (let i = 0; i < set.size; i++) {
      if (history.set.find(set.colors[i]) >= 0) continue;
      const start = history.record(set.colors[i], this.frame, 0);
      history.mixes.fill(set.colors[i], start, start + mixSize);
    }
  }

  /**
   * Returns `mixSize` substitutes for each colour of a frame, of at most MAX_COLORS in all. Colours
   * keep those that they had. If that leaves too little room for the new ones, only the oldest keep
   * them, which are usually the background; and failing that, none does.
   */
  mixesFor(histogram: Histogram, flat: Uint8Array): Int32Array {
    const { history } = this;
    this.beginFrame();
    this.isExact = false;
    const known = history.numbersOf(histogram.set);
    const tryKeeping = (newest: number): Choice | undefined => {
      const choice = this.recall(histogram, flat, known, newest);
      return choice.table.size <= MAX_COLORS && this.complete(choice) ? choice : undefined;
    };
    let choice = tryKeeping(this.frame);
    // When most of the picture is drawn again, little is left on the screen that has to be matched.
    if (!choice && histogram.area > this.pixelCount / 2) history.set.clear();
    else choice ??= tryKeeping(history.firstFrameOf(known));
    return this.remember(choice ?? (tryKeeping(NO_FRAME) as Choice));
  }

  private beginFrame(): void {
    this.frame++;
    if (this.history.set.size > maxRemembered(this.pixelCount)) this.history.set.clear();
  }

  /** Starts a choice with the substitutes that were given up to the frame `newest`. */
  private recall(
    { set, areas, area }: Histogram,
    flat: Uint8Array,
    known: Int32Array,
    newest: number,
  ): Choice {
    const { history, mixSize, table } = this;
    const colors = set.list();
    const mixes = new Int32Array(colors.length * mixSize);
    table.clear();
    const fresh: number[] = [];
    for (let i = 0; i < colors.length && table.size <= MAX_COLORS; i++) {
      const number = known[i];
      const keeps = number >= 0 && history.frames[number] <= newest;
      if (!keeps || (flat[i] === 1 && !this.suitsFlat(number))) fresh.push(i);
      else {
        for (let k = 0; k < mixSize; k++) {
          const substitute = history.mixes[number * mixSize + k];
          mixes[i * mixSize + k] = substitute;
          table.add(substitute);
        }
      }
    }
    return { colors, areas, area, flat, mixes, table, fresh };
  }

  /** A colour that was first met in a gradient or on an edge may turn up later as a flat region. */
  private suitsFlat(number: number): boolean {
    const { history, mixSize } = this;
    const first = history.mixes[number * mixSize];
    const isMixed = first !== history.mixes[(number + 1) * mixSize - 1];
    const isNear = channelDistance(first, history.set.colors[number]) <= FLAT_ERROR;
    return history.flat[number] === 1 || (isNear && !isMixed);
  }

  /** Gives the fresh colours their substitutes. False if the kept ones leave no room to do it well. */
  private complete(choice: Choice): boolean {
    const { colors, areas, flat, mixes, table, fresh } = choice;
    const { mixSize } = this;
    if (fresh.length === 0) return true;
    const isNewTable = table.size === 0;
    const tolerance = isNewTable ? 0 : Math.floor(this.usualError);
    const candidates = this.extendTable(choice, tolerance);

    const nearest = new NearestColors(table.list());
    let error = 0;
    let inexactArea = 0;
    for (const i of fresh) {
      const color = colors[i];
      const candidate = candidates[i];
      const distance = candidate === 0 ? undefined : squaredDistance(candidate, color);
      // A search would gain little for a colour whose candidate is as near as is usual.
      const suffices = distance !== undefined && distance <= tolerance && flat[i] === 0;
      const substitute = suffices ? candidate : nearest.find(color, distance);
      if (substitute === 0) return false;
      if (!isNewTable && flat[i] === 1 && channelDistance(substitute, color) > FLAT_ERROR)
        return false;
      if (mixSize === 1) mixes[i] = substitute;
      else if (substitute === color || flat[i] === 1)
        mixes.fill(substitute, i * mixSize, (i + 1) * mixSize);
      else fillMix(mixes, i * mixSize, color, nearest);
      error += areas[i] * squaredDistance(substitute, color);
      if (substitute !== color) inexactArea += areas[i];
    }
    if (isNewTable) this.usualError = inexactArea && error / inexactArea;
    return isNewTable || error / choice.area <= 2 * this.usualError + 3;
  }

  /**
   * Fills the table's free slots: flat colours first, then substitutes for all that have none within
   * the squared distance `tolerance`. Returns a substitute for each fresh colour, or 0 if none is known.
   */
  private extendTable(
    { colors, areas, flat, table, fresh }: Choice,
    tolerance: number,
  ): Int32Array {
    const flats = fresh.filter((i) => flat[i] === 1).sort((a, b) => areas[b] - areas[a]);
    // A mosaic has too many flat colours to favour any but the largest.
    const favoured = flats.length <= MAX_FLAT ? flats : flats.slice(0, MAX_FLAT / 8);
    for (const i of favoured) if (table.size < MAX_COLORS) table.add(colors[i]);

    const candidates = new Int32Array(colors.length);
    const room = MAX_COLORS - table.size;
    if (room === 0) return candidates;
    const nearest = new NearestColors(table.list());
    for (const i of fresh) candidates[i] = nearest.find(colors[i], tolerance);
    const numbers = new Int32Array(fresh.filter((i) => candidates[i] === 0));
    if (numbers.length === 0) return candidates;
    for (const { from, to, centre } of clustersOf({ colors, areas, numbers }, room)) {
      table.add(centre);
      for (let at = from; at < to; at++) candidates[numbers[at]] = centre;
    }
    return candidates;
  }

  private remember({ colors, flat, mixes, fresh }: Choice): Int32Array {
    const { history, mixSize } = this;
    for (const i of fresh) {
      const start = history.record(colors[i], this.frame, flat[i]);
      for (let k = 0; k < mixSize; k++) history.mixes[start + k] = mixes[i * mixSize + k];
    }
    return mixes;
  }
}
