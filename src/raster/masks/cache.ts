import { scratch } from '../../codecs/bytes';
import type { Rasterizer } from '../resvg/rasterizer';
import { drawMasks } from './atlas';
import { hashOf, keyLength, sameKey, stencilOf, writeKey } from './key';
import type { Mask, MaskRequest, Outline } from './mask';

const MAX_BYTES = 12 << 20;
/** What the objects around a mask's numbers take. */
const ENTRY_BYTES = 600;
/** A scene that needs more different masks than this is quicker to draw whole. */
const MAX_MASKS = 4096;

interface Entry {
  readonly key: Float64Array;
  /** Absent until it is drawn. Only then does the entry go into the cache. */
  mask?: Mask;
  /** The number of the last scene that asked for it. */
  scene: number;
}

/** Entries that one scene lacks, by their slot, each with an outline that it is the mask of. */
type Missing = Map<number, Entry & { readonly shape: Outline }>;

const sizeOf = ({ key, mask }: Entry): number =>
  ENTRY_BYTES + key.byteLength + (mask ? mask.solid.byteLength + mask.edge.byteLength : 0);

/** The masks of the outlines that were drawn last, within a bound in bytes. */
export class MaskCache {
  /** An entry's slot is the hash of its key, or the next free number after that. Oldest first. */
  private readonly entries = new Map<number, Entry>();
  private bytes = 0;
  private scenes = 0;
  private readonly borrowKey = scratch(Float64Array);

  constructor(private readonly rasterizer: Rasterizer) {}

  /**
   * A mask for each request of one scene. Those that the cache lacks are drawn together. There are
   * none if the different ones, cached or not, are too many or cover more than `maxArea` pixels.
   */
  masksFor(requests: readonly MaskRequest[], maxArea: number): Mask[] | undefined {
    const scene = ++this.scenes;
    const missing: Missing = new Map();
    const found: Entry[] = [];
    let [count, area] = [0, 0];
    for (const request of requests) {
      const entry = this.entryFor(request, missing);
      found.push(entry);
      if (entry.scene === scene) continue;
      entry.scene = scene;
      area += request.box.w * request.box.h;
      if (++count > MAX_MASKS || area > maxArea) return undefined;
    }
    if (missing.size > 0) this.draw(missing);
    return found.map(({ mask }) => mask as Mask);
  }

  private entryFor(request: MaskRequest, missing: Missing): Entry {
    const length = keyLength(request.shape);
    const key = this.borrowKey(length);
    writeKey(request, key);
    for (let slot = hashOf(key, length); ; slot++) {
      const taken = this.entries.get(slot) ?? missing.get(slot);
      if (taken && sameKey(taken.key, key, length)) return taken;
      if (taken) continue;
      const entry = { key: key.slice(0, length), scene: 0, shape: request.shape };
      missing.set(slot, entry);
      return entry;
    }
  }

  private draw(missing: Missing): void {
    const jobs = [...missing]
      .map(([slot, entry]) => ({ slot, entry, ...stencilOf(entry.key, entry.shape) }))
      .sort((a, b) => b.box.h - a.box.h);
    drawMasks(jobs, this.rasterizer).forEach((mask, i) => {
      const { slot, entry } = jobs[i];
      entry.mask = mask;
      this.entries.set(slot, { key: entry.key, mask, scene: entry.scene });
      this.bytes += sizeOf(entry);
    });
    if (this.bytes > MAX_BYTES) this.dropOldest();
  }

  private dropOldest(): void {
    for (const [slot, entry] of this.entries) {
      if (this.bytes <= MAX_BYTES * 0.75) return;
      this.entries.delete(slot);
      this.bytes -= sizeOf(entry);
    }
  }
}
