// An animated GIF. Each frame holds only the pixels that changed, with a table of their colours.
import { joinBytes } from '../../codecs/bytes';
import { frameBlocks, screenBlocks, TRAILER, type GifFrame } from '../../codecs/gif/blocks';
import { flattened, GifColors } from '../../codecs/gif/colors';
import { scratch } from '../../codecs/scratch';
import { union } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import type { FrameBuffer } from './frame-buffer';
import { boxWhere, eachRow, indexInBox } from './regions';
import { byteCounter, delayParts, type AnimationWriter } from './writer';

/** In hundredths of a second. Browsers show a frame with a shorter delay for a whole tenth. */
const SHORTEST_DELAY = 2;
/** Stands for a pixel that must be drawn again. No flattened colour equals it. */
const STALE = 1;
const CORNER: Box = { x: 0, y: 0, w: 1, h: 1 };

const hundredths = (ms: number): number => Math.round(ms / 10);
const blank = (box: Box, clears: boolean): GifFrame => ({
  box,
  indices: new Uint8Array(box.w * box.h),
  colors: [0],
  clears,
});

const borrowColors = scratch(Int32Array);
const borrowPlaces = scratch(Int32Array);

/** A GIF turns a pixel transparent only by clearing the whole box of the frame before. */
function clearing(frame: GifFrame, erased: Box): GifFrame {
  const box = union(frame.box, erased);
  const { indices } = blank(box, true);
  const { x, y, w, h } = frame.box;
  for (let row = 0; row < h; row++) {
    indices.set(
      frame.indices.subarray(row * w, (row + 1) * w),
      (y + row - box.y) * box.w + x - box.x,
    );
  }
  return { box, indices, colors: frame.colors, clears: true };
}

/** The pixels that a frame sets: the colour and the place in its box of the first `length`. */
interface Gathered {
  readonly wanted: Int32Array;
  readonly places: Int32Array;
  readonly length: number;
  /** From a pixel's number on the buffer to its place, in the row at hand. */
  readonly shift: number;
}

/** Adds the pixels of part of a row that are not as `drawn`, notes them there, and returns the new length. */
function gather(
  pixels: Int32Array,
  drawn: Int32Array,
  from: number,
  to: number,
  list: Gathered,
): number {
  const { wanted, places, shift } = list;
  let { length } = list;
  for (let at = from; at < to; at++) {
    const color = flattened(pixels[at]);
    if (color === drawn[at]) continue;
    wanted[length] = drawn[at] = color;
    places[length++] = at + shift;
  }
  return length;
}

function scatter(values: Uint8Array, places: Int32Array, target: Uint8Array): void {
  for (let i = 0; i < values.length; i++) target[places[i]] = values[i];
}

/** `plays` is 0 for ever. */
export function gifWriter(buffer: FrameBuffer, plays: number): AnimationWriter {
  const { pixels, box: whole } = buffer;
  /** The flattened colours that the frames so far stand for. */
  const drawn = new Int32Array(pixels.length);
  const differs = (at: number): boolean => flattened(pixels[at]) !== drawn[at];
  const colors = new GifColors();
  const count = byteCounter();
  const blocks = [screenBlocks(whole, plays)];
  /** A frame is written when the next differs, for only then is its delay known. */
  let waiting: { frame: GifFrame; start: number } | undefined;
  /** Where the time starts that frames too short to show have left to the next. */
  let skipped: number | undefined;

  function flush(frame: GifFrame, delay: number): void {
    delayParts(delay).forEach((part, i, parts) => {
      const clears = frame.clears && i === parts.length - 1;
      const piece = i === 0 ? { ...frame, clears } : blank(clears ? frame.box : CORNER, clears);
      const block = frameBlocks(piece, part);
      count(block.length);
      blocks.push(block);
    });
  }

  /** The pixels of `changes` that differ, as a frame over `box`. */
  function draw(changes: readonly Box[], box: Box): GifFrame {
    const wanted = borrowColors(box.w * box.h);
    const places = borrowPlaces(box.w * box.h);
    let length = 0;
    for (const changed of changes) {
      eachRow(changed, whole.w, (from, to) => {
        const shift = indexInBox(from, whole.w, box) - from;
        length = gather(pixels, drawn, from, to, { wanted, places, length, shift });
      });
    }
    const { table, indices: numbered } = colors.tableFor(wanted.subarray(0, length));
    const { indices } = blank(box, false);
    scatter(numbered, places, indices);
    return { box, indices, colors: table, clears: false };
  }

  function take(start: number): void {
    let changes = buffer.takeChanges();
    if (!waiting) {
      waiting = { frame: draw([whole], whole), start };
      return;
    }
    let box = boxWhere(changes, whole.w, differs);
    if (!box) return;
    if (colors.recovers(pixels)) {
      drawn.set(drawn.map((color) => color && STALE));
      box = whole;
      changes = [whole];
    }
    const erased = boxWhere(
      changes,
      whole.w,
      (at) => drawn[at] !== 0 && flattened(pixels[at]) === 0,
    );
    const previous = erased ? clearing(waiting.frame, erased) : waiting.frame;
    if (erased) {
      eachRow(previous.box, whole.w, (from, to) => drawn.fill(0, from, to));
      changes.push(previous.box);
      box = boxWhere(changes, whole.w, differs) ?? CORNER;
    }
    flush(previous, start - waiting.start);
    waiting = { frame: draw(changes, box), start };
  }

  return {
    add(from, to) {
      const start = skipped ?? hundredths(from);
      skipped = hundredths(to) - start < SHORTEST_DELAY ? start : undefined;
      if (skipped === undefined) take(start);
    },
    finish(end) {
      if (skipped !== undefined) take(skipped);
      if (waiting) flush(waiting.frame, Math.max(SHORTEST_DELAY, hundredths(end) - waiting.start));
      return joinBytes([...blocks, TRAILER]);
    },
  };
}
