import type { Fonts } from '../fonts/fonts';
import type { Rasterizer } from '../resvg/rasterizer';
import { drawMasks } from './atlas';
import { hashOf, keyOf, sameKey, shapeOf } from './key';
import type { Mask, MaskRequest } from './mask';

const MOST_BYTES = 8 << 20;
/** A scene that needs more different masks than this is quicker to draw whole. */
const MOST_MASKS = 4096;

interface Entry {
  readonly key: readonly number[];
  readonly mask: Mask;
}

const sizeOf = ({ key, mask }: Entry): number =>
  500 + mask.solid.byteLength + mask.edge.byteLength + 8 * key.length;

/** A different mask that one scene needs, and the first request for it. */
interface Need {
  readonly key: readonly number[];
  readonly request: MaskRequest;
}

/** The masks of the outlines that were drawn last, within a bound in bytes. */
export class MaskCache {
  /** By the hash of the key, or the next free number after it. Oldest first. */
  private readonly entries = new Map<number, Entry>();
  private bytes = 0;

  constructor(private readonly rasterizer: Rasterizer) {}

  /**
   * A mask for each request of one scene. Those that the cache lacks are drawn together. There are
   * none if the different ones, cached or not, are too many or cover more than `mostArea` pixels.
   */
  masksFor(requests: readonly MaskRequest[], mostArea: number, fonts: Fonts): Mask[] | undefined {
    const needs = new Map<number, Need>();
    const slots: number[] = [];
    let area = 0;
    for (const request of requests) {
      const key = keyOf(request.shape, request.box, fonts);
      const slot = this.slotOf(key, needs);
      slots.push(slot);
      if (needs.has(slot)) continue;
      needs.set(slot, { key, request });
      area += request.box.w * request.box.h;
      if (needs.size > MOST_MASKS || area > mostArea) return undefined;
    }
    this.drawMissing(needs, fonts);
    const masks = slots.map((slot) => (this.entries.get(slot) as Entry).mask);
    if (this.bytes > MOST_BYTES) this.dropOldest();
    return masks;
  }

  private slotOf(key: readonly number[], needs: ReadonlyMap<number, Need>): number {
    for (let slot = hashOf(key); ; slot++) {
      const taken = this.entries.get(slot) ?? needs.get(slot);
      if (!taken || sameKey(taken.key, key)) return slot;
    }
  }

  private drawMissing(needs: ReadonlyMap<number, Need>, fonts: Fonts): void {
    const missing = [...needs].filter(([slot]) => !this.entries.has(slot));
    if (missing.length === 0) return;
    missing.sort(([, a], [, b]) => b.request.box.h - a.request.box.h);
    const requests = missing.map(([, { key, request }]) => ({
      shape: shapeOf(key, request.shape),
      box: { ...request.box, x: 0, y: 0 },
    }));
    drawMasks(requests, this.rasterizer, fonts).forEach((mask, i) => {
      const [slot, { key }] = missing[i];
      this.entries.set(slot, { key, mask });
      this.bytes += sizeOf({ key, mask });
    });
  }

  private dropOldest(): void {
    for (const [slot, entry] of this.entries) {
      if (this.bytes <= MOST_BYTES * 0.75) return;
      this.entries.delete(slot);
      this.bytes -= sizeOf(entry);
    }
  }
}
