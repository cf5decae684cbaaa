import { BoundedCache } from '../../check/cache';
import type { Budget } from '../../check/limits';
import { eachSpan } from '../../geometry/coverage';
import type { Outline } from '../../geometry/path/outline';
import type { Rasterizer } from '../resvg/rasterizer';
import { drawSheet, MAX_SHEET_MASKS, slotFor, type Slot } from './atlas';
import { contoursOfKey, EVEN_ODD_PATH, EXACT, FORM, hashOf, ROUNDED, sameKey } from './key';
import { CoverageWriter, NO_COVERAGE, type Mask } from './mask';

const MAX_BYTES = 12 << 20;
/** What the objects around a mask's numbers take. */
const ENTRY_BYTES = 400;

/** The work of drawing a mask, in painted pixels: for the mask, each vertex, and each pixel along an edge. */
const [MASK_COST, VERTEX_COST, EDGE_COST] = [3000, 100, 16];
/** For each pixel of a sheet of resvg's. */
const SHEET_COST = 8;

interface Entry extends Mask {
  readonly key: readonly number[];
  readonly cost: number;
  /** The id of the budget of the last picture that asked for it. */
  picture: number;
}

const bytesOf = ({ key, coverage }: Entry): number =>
  ENTRY_BYTES + 8 * key.length + coverage.triples.byteLength;

function costOf({ contours, w, h }: Slot): number {
  let cost = MASK_COST + h * (1 + w / 32);
  for (const points of contours) {
    for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
      const { x, y } = points[i];
      cost +=
        VERTEX_COST + EDGE_COST * (Math.min(w, Math.abs(x - a.x)) + Math.min(h, Math.abs(y - a.y)));
    }
  }
  return cost;
}

/**
 * The levels of coverage in a mask. With fewer, a picture has fewer colours and a much smaller file.
 * A rounded mask has as many as resvg gives. A thin line needs more, for its ink to be right within 8/255.
 */
const levelsFor = (kind: number): number => (kind >= EXACT ? 255 : kind & ROUNDED ? 16 : 34);

/** The masks of the figures that were drawn last. */
export class MaskCache {
  /** An entry lies under the hash of its key, or the next free number after that. */
  private readonly entries = new BoundedCache(MAX_BYTES, bytesOf);
  /** The entries that wait for resvg, under the same numbers. */
  private readonly waiting = new Map<number, { entry: Entry; slot: Slot }>();
  private readonly writer = new CoverageWriter();
  private lastId = 0;

  constructor(private readonly rasterizer: Rasterizer) {}

  /**
   * The mask for the key of that length at the start of `key`. It may be empty until `flush`. Each
   * different mask of a picture counts against its budget, whether it is cached or not.
   */
  maskFor(key: Float64Array, length: number, budget: Budget, outline?: Outline): Mask {
    for (let number = hashOf(key, length); ; number++) {
      const known = this.entries.find(number) ?? this.waiting.get(number)?.entry;
      if (!known) return this.add(number, Array.from(key.subarray(0, length)), budget, outline);
      if (!sameKey(known.key, key, length)) continue;
      if (known.picture !== budget.id) budget.spend(known.cost);
      known.picture = budget.id;
      return known;
    }
  }

  /** Has resvg draw the masks that wait for it, together. */
  flush(): void {
    if (this.waiting.size === 0) return;
    const jobs = [...this.waiting].sort(([, a], [, b]) => b.slot.h - a.slot.h);
    this.waiting.clear();
    const slots = jobs.map(([, { slot }]) => slot);
    drawSheet(slots, this.rasterizer, this.writer).forEach((coverage, i) => {
      const [number, { entry }] = jobs[i];
      entry.coverage = coverage;
      this.entries.set(number, entry);
    });
  }

  private add(number: number, key: readonly number[], budget: Budget, outline?: Outline): Mask {
    const [kind, w, h] = key;
    const figure = { contours: contoursOfKey(key, outline), w, h };
    const evenOdd = (kind & FORM) === EVEN_ODD_PATH;
    const slot = kind < EXACT && !evenOdd ? slotFor(figure) : undefined;
    const cost = costOf(figure) + (slot ? SHEET_COST * w * h : 0);
    budget.spend(cost);
    const entry: Entry = {
      id: ++this.lastId,
      coverage: NO_COVERAGE,
      key,
      cost,
      picture: budget.id,
    };
    if (slot) {
      this.waiting.set(number, { entry, slot });
      if (this.waiting.size === MAX_SHEET_MASKS) this.flush();
      return entry;
    }
    eachSpan(figure.contours, w, h, evenOdd, this.writer.add, levelsFor(kind));
    entry.coverage = this.writer.take();
    return this.entries.set(number, entry);
  }
}
