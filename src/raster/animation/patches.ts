// What the lossless animations share: each frame is a patch, the box in which it differs from the last.
import type { Bytes } from '../../codecs/bytes';
import { gridOf, type Grid } from '../../codecs/grid';
import type { Box } from '../../geometry/plane';
import type { FrameBuffer } from './frame-buffer';
import { boxWhere, copyBoxes, eachRow, indexInBox } from './regions';
import { byteCounter, delayParts, type AnimationWriter } from './writer';

export interface Patch {
  readonly box: Box;
  /** Whether it is blended over the last frame. If not, it replaces the pixels of its box. */
  readonly blends: boolean;
  readonly data: Uint8Array;
  /** Milliseconds, within 16 bits. */
  readonly delay: number;
}

export interface PatchFormat {
  /** A patch starts at a multiple of this many pixels, across and down. */
  readonly alignment: number;
  /** The result need only be valid until the next call. */
  readonly compress: (grid: Grid) => Uint8Array;
  /** The first patch is the whole picture. */
  readonly file: (patches: readonly Patch[]) => Bytes;
}

/** About what a format adds to the data of each patch. */
const PATCH_BYTES = 50;
const ONE_PIXEL = { x: 0, y: 0, w: 1, h: 1 };

/** The box, grown up and to the left until its corner is aligned. */
function aligned({ x, y, w, h }: Box, alignment: number): Box {
  const [left, up] = [x % alignment, y % alignment];
  return { x: x - left, y: y - up, w: w + left, h: h + up };
}

/** An APNG starts with its number of frames and a WebP with its length, so all of it comes at the end. */
export function patchWriter(buffer: FrameBuffer, format: PatchFormat): AnimationWriter {
  const { pixels, box: whole } = buffer;
  const before = new Int32Array(pixels.length);
  /** Room for the pixels of one patch. */
  const cells = new Int32Array(pixels.length);
  const count = byteCounter();
  const patches: Patch[] = [];
  /** A patch is added when the next frame differs, for only then is its delay known. */
  let waiting: (Omit<Patch, 'delay'> & { start: number }) | undefined;

  /** Takes the changed pixels alone, with all others transparent. False if one of them is not opaque. */
  function takeChanged(changes: readonly Box[], box: Box): boolean {
    cells.fill(0, 0, box.w * box.h);
    let opaque = true;
    for (const changed of changes) {
      eachRow(changed, whole.w, (from, to) => {
        for (let at = from, shift = indexInBox(from, whole.w, box) - from; at < to; at++) {
          if (pixels[at] === before[at]) continue;
          cells[at + shift] = pixels[at];
          opaque &&= pixels[at] >>> 24 === 255;
        }
      });
    }
    return opaque;
  }

  function takeAll(box: Box): void {
    eachRow(box, whole.w, (from, to) =>
      cells.set(pixels.subarray(from, to), indexInBox(from, whole.w, box)),
    );
  }

  function compress(source: Int32Array, box: Box): Uint8Array {
    const data = format.compress(gridOf(source, box)).slice();
    count(data.length + PATCH_BYTES);
    return data;
  }

  function flush(end: number): void {
    if (!waiting) return;
    const { start, ...patch } = waiting;
    const [delay, ...rest] = delayParts(Math.round(end) - Math.round(start));
    patches.push({ ...patch, delay });
    for (const more of rest) {
      const data = compress(new Int32Array(1), ONE_PIXEL);
      patches.push({ box: ONE_PIXEL, blends: true, data, delay: more });
    }
  }

  return {
    add(start): undefined {
      const changes = buffer.takeChanges();
      const changed = waiting
        ? boxWhere(changes, whole.w, (at) => pixels[at] !== before[at])
        : whole;
      if (!changed) return;
      const box = aligned(changed, format.alignment);
      const blends = waiting !== undefined && takeChanged(changes, box);
      if (!blends) takeAll(box);
      flush(start);
      waiting = { box, blends, data: compress(cells, box), start };
      copyBoxes(changes, whole.w, pixels, before);
    },
    finish(end) {
      flush(end);
      return format.file(patches);
    },
  };
}
