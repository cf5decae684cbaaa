// A lossless animated PNG, in RGBA. Each frame is the box in which it differs from the one before.
import type { Box } from '../../scene/shapes';
import { gridOf } from '../grid';
import { header, pngFile, uint16, uint32, type Chunk } from '../../markup/png-chunks';
import { compressRows } from '../png-rows';
import { runsOf } from '../runs';
import { scratch } from '../scratch';
import { boxWhere, copyBoxes, eachRow, indexInBox } from './changes';
import { byteCounter, delayParts, type Reel } from './reel';
import type { Screen } from './screen';

const KEEP = 0;
const [REPLACE, BLEND] = [0, 1];
const SEQUENCE_BYTES = 4;

interface Frame {
  readonly box: Box;
  readonly blend: typeof REPLACE | typeof BLEND;
  /** Room for a sequence number, then the compressed pixels. */
  readonly data: Uint8Array;
}

const borrowPatch = scratch(Int32Array);

function frameOf(patch: Int32Array, box: Box, blend: Frame['blend']): Frame {
  const compressed = compressRows(runsOf(gridOf(patch, box)), 4);
  const data = new Uint8Array(SEQUENCE_BYTES + compressed.length);
  data.set(compressed, SEQUENCE_BYTES);
  return { box, blend, data };
}

/** The changed pixels alone, to blend over the last frame; undefined if one of them is not opaque. */
function overlay({ pixels, box: { w } }: Screen, before: Int32Array, changes: Box[], box: Box) {
  const patch = borrowPatch(box.w * box.h).fill(0, 0, box.w * box.h);
  let opaque = true;
  for (const changed of changes) {
    eachRow(changed, w, (from, to) => {
      for (let at = from, shift = indexInBox(from, w, box) - from; at < to; at++) {
        if (pixels[at] === before[at]) continue;
        patch[at + shift] = pixels[at];
        opaque &&= pixels[at] >>> 24 === 255;
      }
    });
  }
  return opaque ? frameOf(patch, box, BLEND) : undefined;
}

function replacement({ pixels, box: { w } }: Screen, box: Box): Frame {
  const patch = borrowPatch(box.w * box.h);
  eachRow(box, w, (from, to) => patch.set(pixels.subarray(from, to), indexInBox(from, w, box)));
  return frameOf(patch, box, REPLACE);
}

/** `plays` is 0 for ever. */
export function apngReel(screen: Screen, plays: number): Reel {
  const { pixels, box: whole } = screen;
  const before = new Int32Array(pixels.length);
  const count = byteCounter();
  const chunks: Chunk[] = [];
  let [frames, sequence] = [0, 0];
  /** A frame is written when the next differs, for only then is its delay known. */
  let waiting: { frame: Frame; start: number } | undefined;

  function write({ box, blend, data }: Frame, delay: number): void {
    const place = [sequence++, box.w, box.h, box.x, box.y].flatMap(uint32);
    chunks.push(['fcTL', Uint8Array.of(...place, ...uint16(delay), ...uint16(1000), KEEP, blend)]);
    if (frames++ === 0) chunks.push(['IDAT', data.subarray(SEQUENCE_BYTES)]);
    else {
      data.set(uint32(sequence++));
      chunks.push(['fdAT', data]);
    }
    count(data.length + 50);
  }

  function flush(end: number): void {
    if (!waiting) return;
    const [delay, ...rest] = delayParts(Math.round(end) - Math.round(waiting.start));
    write(waiting.frame, delay);
    for (const more of rest)
      write(frameOf(new Int32Array(1), { x: 0, y: 0, w: 1, h: 1 }, BLEND), more);
  }

  return {
    add(start) {
      const changes = screen.takeChanges();
      const box = waiting ? boxWhere(changes, whole.w, (at) => pixels[at] !== before[at]) : whole;
      if (!box) return;
      const frame = (waiting && overlay(screen, before, changes, box)) ?? replacement(screen, box);
      flush(start);
      waiting = { frame, start };
      copyBoxes(changes, whole.w, pixels, before);
    },
    finish(end) {
      flush(end);
      return pngFile([
        header(whole.w, whole.h, 4),
        ['acTL', [frames, plays].flatMap(uint32)],
        ...chunks,
      ]);
    },
  };
}
