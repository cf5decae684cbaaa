import { BoundedCache } from '../../check/cache';
import { scratch } from '../../codecs/bytes';
import type { Rasterizer } from '../resvg/rasterizer';
import { drawMasks } from './atlas';
import { hashOf, keyLength, sameKey, sizeOf, writeKey } from './key';
import type { Mask, MaskRequest } from './mask';

const MAX_BYTES = 12 << 20;
/** What the objects around a mask's numbers take. */
const ENTRY_BYTES = 600;

interface Entry {
  readonly key: Float64Array;
  /** Absent until it is drawn. Only then does the entry go into the cache. */
  mask: Mask | undefined;
  /** The number of the last scene that asked for it. */
  scene: number;
}

const bytesOf = ({ key, mask }: Entry): number =>
  ENTRY_BYTES + key.byteLength + (mask ? mask.solid.byteLength + mask.edge.byteLength : 0);

/** The masks of the outlines that were drawn last. */
export class MaskCache {
  /** An entry's slot is the hash of its key, or the next free number after that. */
  private readonly entries = new BoundedCache(MAX_BYTES, bytesOf);
  private scenes = 0;
  private readonly borrowKey = scratch(Float64Array);

  constructor(private readonly rasterizer: Rasterizer) {}

  /**
   * A mask for each request of one scene. Those that the cache lacks are drawn together. Before that,
   * `onDifferent` is told of each request that is unlike all before it, whether it is cached or not.
   */
  masksFor(requests: readonly MaskRequest[], onDifferent: (request: MaskRequest) => void): Mask[] {
    const scene = ++this.scenes;
    const missing = new Map<number, Entry>();
    const found = requests.map((request) => {
      const entry = this.entryFor(request, missing);
      if (entry.scene !== scene) onDifferent(request);
      entry.scene = scene;
      return entry;
    });
    if (missing.size > 0) this.draw(missing);
    return found.map(({ mask }) => mask as Mask);
  }

  /** A number that is the same for requests that share a mask, and seldom for others. */
  hashFor(request: MaskRequest): number {
    const length = keyLength(request.shape);
    const key = this.borrowKey(length);
    writeKey(request, key);
    return hashOf(key, length);
  }

  private entryFor(request: MaskRequest, missing: Map<number, Entry>): Entry {
    const length = keyLength(request.shape);
    const key = this.borrowKey(length);
    writeKey(request, key);
    for (let slot = hashOf(key, length); ; slot++) {
      const taken = this.entries.find(slot) ?? missing.get(slot);
      if (taken && sameKey(taken.key, key, length)) return taken;
      if (taken) continue;
      const entry = { key: key.slice(0, length), mask: undefined, scene: 0 };
      missing.set(slot, entry);
      return entry;
    }
  }

  private draw(missing: Map<number, Entry>): void {
    const jobs = [...missing].sort(([, a], [, b]) => sizeOf(b.key).h - sizeOf(a.key).h);
    const keys = jobs.map(([, { key }]) => key);
    drawMasks(keys, this.rasterizer).forEach((mask, i) => {
      const [slot, entry] = jobs[i];
      entry.mask = mask;
      this.entries.set(slot, entry);
    });
  }
}
