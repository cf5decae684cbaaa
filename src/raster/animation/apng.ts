// A lossless animated PNG, in RGBA. Each frame is the box in which it differs from the one before.
import { gridOf } from '../../codecs/grid';
import { header, pngFile, uint16, uint32, type Chunk } from '../../codecs/png/chunks';
import type { PngEncoder } from '../../codecs/png/encoder';
import type { Box } from '../../geometry/plane';
import type { FrameBuffer } from './frame-buffer';
import { boxWhere, copyBoxes, eachRow, indexInBox } from './regions';
import { byteCounter, delayParts, type AnimationWriter } from './writer';

/** What becomes of a frame's box before the next: it is kept as it is. */
const KEEP = 0;
/** How a frame's pixels meet those under them. */
const [REPLACE, BLEND] = [0, 1];
const SEQUENCE_BYTES = 4;
/** What a frame's two chunks take beside its data. */
const FRAME_BYTES = 50;

interface Frame {
  readonly box: Box;
  readonly blend: typeof REPLACE | typeof BLEND;
  /** Room for a sequence number, then the compressed pixels. */
  readonly data: Uint8Array;
}

function frameOf(encoder: PngEncoder, patch: Int32Array, box: Box, blend: Frame['blend']): Frame {
  const compressed = encoder.compressRgba(gridOf(patch, box));
  const data = new Uint8Array(SEQUENCE_BYTES + compressed.length);
  data.set(compressed, SEQUENCE_BYTES);
  return { box, blend, data };
}

/** The changed pixels alone, to blend over the last frame; undefined if one of them is not opaque. */
function overlay(
  encoder: PngEncoder,
  patch: Int32Array,
  { pixels, box: { w } }: FrameBuffer,
  before: Int32Array,
  changes: Box[],
  box: Box,
) {
  patch.fill(0, 0, box.w * box.h);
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
  return opaque ? frameOf(encoder, patch, box, BLEND) : undefined;
}

function replacement(
  encoder: PngEncoder,
  patch: Int32Array,
  { pixels, box: { w } }: FrameBuffer,
  box: Box,
): Frame {
  eachRow(box, w, (from, to) => patch.set(pixels.subarray(from, to), indexInBox(from, w, box)));
  return frameOf(encoder, patch, box, REPLACE);
}

/** The file starts with the number of its frames, so all of it comes at the end. `plays` is 0 for ever. */
export function apngWriter(
  buffer: FrameBuffer,
  plays: number,
  encoder: PngEncoder,
): AnimationWriter {
  const { pixels, box: whole } = buffer;
  const before = new Int32Array(pixels.length);
  /** Room for the pixels of one frame's box. */
  const patch = new Int32Array(pixels.length);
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
    count(data.length + FRAME_BYTES);
  }

  function flush(end: number): void {
    if (!waiting) return;
    const [delay, ...rest] = delayParts(Math.round(end) - Math.round(waiting.start));
    write(waiting.frame, delay);
    for (const more of rest)
      write(frameOf(encoder, new Int32Array(1), { x: 0, y: 0, w: 1, h: 1 }, BLEND), more);
  }

  return {
    add(start): undefined {
      const changes = buffer.takeChanges();
      const box = waiting ? boxWhere(changes, whole.w, (at) => pixels[at] !== before[at]) : whole;
      if (!box) return;
      const frame =
        (waiting && overlay(encoder, patch, buffer, before, changes, box)) ??
        replacement(encoder, patch, buffer, box);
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
