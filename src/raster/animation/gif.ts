// An animated GIF. Each frame sets only the pixels that changed, and is transparent elsewhere.
import { checked, limit } from '../../check/expect';
import type { Bytes } from '../../codecs/bytes';
import { GifBlocks } from '../../codecs/gif/blocks';
import { GifColors, type FrameTable } from '../../codecs/gif/colors';
import { LzwEncoder } from '../../codecs/gif/lzw';
import { Runs } from '../../codecs/gif/runs';
import { union } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import type { FrameBuffer } from './frame-buffer';
import { GifScreen } from './gif-screen';
import { byteCounter, delayParts, type AnimationWriter } from './writer';

/** In hundredths of a second. Browsers show a frame with a shorter delay for a whole tenth. */
const SHORTEST_DELAY = 2;
/** Dithering keeps eight substitutes for each colour, which in a larger frame could take gigabytes. */
const MAX_DITHERED_PIXELS = 10_000_000;
/** The box of a frame that sets no pixel. */
const CORNER: Box = { x: 0, y: 0, w: 1, h: 1 };

const hundredths = (ms: number): number => Math.round(ms / 10);

/** A frame is written only when the next one differs, because only then is its delay known. */
interface WaitingFrame extends FrameTable {
  readonly box: Box;
  /** In hundredths of a second. */
  readonly start: number;
}

export class GifWriter implements AnimationWriter {
  private readonly screen: GifScreen;
  private readonly colors: GifColors;
  private readonly blocks = new GifBlocks();
  private readonly lzw = new LzwEncoder();
  private readonly countBytes = byteCounter();
  private waiting: WaitingFrame | undefined;
  /** The pixels that the waiting frame sets, as indices. */
  private readonly indexed = new Runs();
  /** If the last frames were too short to show: when the first of them started. */
  private skippedSince: number | undefined;

  /** `plays` is 0 for ever. */
  constructor(
    private readonly buffer: FrameBuffer,
    private readonly plays: number,
    dither: boolean,
  ) {
    if (dither) {
      checked('LIMIT_EXCEEDED', () =>
        limit(buffer.pixels.length, 'dither', MAX_DITHERED_PIXELS, 'pixels in a frame'),
      );
    }
    const picture = { pixels: buffer.pixels, width: buffer.box.w };
    this.screen = new GifScreen(picture);
    this.colors = new GifColors(picture, dither);
    this.blocks.signature(buffer.box);
  }

  add(from: number, to: number): Bytes | undefined {
    const start = this.skippedSince ?? hundredths(from);
    const isTooShort = hundredths(to) - start < SHORTEST_DELAY;
    this.skippedSince = isTooShort ? start : undefined;
    if (!isTooShort) this.takePicture(start);
    return this.blocks.isEmpty ? undefined : this.takeBytes();
  }

  finish(end: number): Bytes {
    if (this.skippedSince !== undefined) this.takePicture(this.skippedSince);
    const last = this.waiting as WaitingFrame;
    this.write(last, Math.max(SHORTEST_DELAY, hundredths(end) - last.start), false);
    this.blocks.trailer();
    return this.takeBytes();
  }

  private takeBytes(): Bytes {
    const bytes = this.blocks.take();
    this.countBytes(bytes.length);
    return bytes;
  }

  /** If the buffer has changed, writes the waiting frame and makes the changes the next. */
  private takePicture(start: number): void {
    const { buffer, screen, colors, waiting } = this;
    let boxes = buffer.takeChanges();
    if (colors.becomesExact()) {
      screen.invalidate();
      boxes = [buffer.box];
    }
    screen.collect(boxes);
    if (waiting) {
      if (screen.changed.count === 0) return;
      const erased = screen.takeErased(boxes);
      // A GIF makes pixels transparent only by clearing the whole box of the frame before.
      const box = erased ? union(waiting.box, erased) : waiting.box;
      this.write({ ...waiting, box }, start - waiting.start, erased !== undefined);
      if (erased) {
        screen.clear(box);
        screen.collect([...boxes, box]);
      }
    }
    const box = waiting ? (screen.changedBox() ?? CORNER) : buffer.box;
    const { table, indexBits } = colors.index(screen.changed, this.indexed);
    this.waiting = { box, start, table, indexBits };
    if (!waiting) this.blocks.screen(colors.shared.list(), this.plays);
  }

  /** Writes the waiting frame. If its delay is too long for one, empty frames follow it. */
  private write(
    { box, table, indexBits }: WaitingFrame,
    wholeDelay: number,
    clearsAtEnd: boolean,
  ): void {
    delayParts(wholeDelay).forEach((delay, i, parts) => {
      const clears = clearsAtEnd && i === parts.length - 1;
      const shown = i === 0 || clears ? box : CORNER;
      const codes = this.lzw.encode(this.indexed, this.buffer.box.w, shown, indexBits);
      this.blocks.frame({ box: shown, delay, clears, table, indexBits, codes });
      this.indexed.clear();
    });
  }
}
