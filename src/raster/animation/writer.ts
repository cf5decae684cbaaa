// From frames to the bytes of an animation's file, one frame at a time.
import { atPlace } from '../../check/error';
import { checked, limit } from '../../check/expect';
import { Budget, MAX_OUTPUT_BYTES } from '../../check/limits';
import type { Bytes } from '../../codecs/bytes';
import type { Viewport } from '../../geometry/plane';
import {
  placeFrames,
  TIMING_OPTIONS,
  timingOf,
  type DeviceFrame,
  type Timing,
  type TimingOptions,
} from '../../render/animation/frames';
import { displayList } from '../display-list';
import {
  rasterSettings,
  type RasterOptions,
  type RasterSettings,
  type Workspace,
} from '../workspace';
import { FrameBuffer } from './frame-buffer';
import { inSteps } from './steps';

/** The options that {@link gif} and {@link apng} share. */
export interface AnimationOptions extends RasterOptions, TimingOptions {}

/** Checked options. */
export interface AnimationSettings extends RasterSettings, Timing {}

/** `others` are the names of the caller's own options. */
export const animationSettings = (
  workspace: Workspace,
  options: AnimationOptions,
  others: readonly string[] = [],
): AnimationSettings => ({
  ...rasterSettings(workspace, options, [...TIMING_OPTIONS, ...others]),
  ...timingOf(options),
});

/** Writes an animation's file from a FrameBuffer. Times are milliseconds from the start. */
export interface AnimationWriter {
  /**
   * Takes the buffer as it is, as the frame that shows from `start` to `end`. Returns the part of
   * the file that is now complete, if there is any.
   */
  readonly add: (start: number, end: number) => Bytes | undefined;
  /** Returns the rest of the file. */
  readonly finish: (end: number) => Bytes;
}

/** Returns a function that counts the bytes of a file as it grows, and refuses too many. */
export function byteCounter(): (bytes: number) => void {
  let total = 0;
  return (bytes) =>
    checked('LIMIT_EXCEEDED', () =>
      limit((total += bytes), 'animation', MAX_OUTPUT_BYTES, 'bytes'),
    );
}

/** A delay in parts that each fit the 16 bits that GIF and APNG have for one. */
export function delayParts(delay: number): number[] {
  if (delay <= 0xffff) return [delay];
  const count = Math.ceil(delay / 0xffff);
  return Array.from({ length: count }, (_, i) => Math.floor((delay + i) / count));
}

/** For each pixel that was painted again, which a writer then compares and compresses. */
const WRITING_COST = 4;

type WriterFor = (buffer: FrameBuffer) => AnimationWriter;

function* chunksOf(
  frames: Iterable<DeviceFrame>,
  settings: AnimationSettings,
  writerFor: WriterFor,
): Generator<Bytes, void> {
  let buffer: FrameBuffer | undefined;
  let writer: AnimationWriter | undefined;
  let time = 0;
  for (const { name, device, start, end, budget } of inSteps(frames)) {
    const { width: w, height: h } = device;
    const frame = (buffer ??= new FrameBuffer({ x: 0, y: 0, w, h }, settings.workspace.painter));
    const work = new Budget();
    const painted = atPlace(name, () => frame.show(displayList(device, settings, work), work));
    const area = painted.reduce((sum, box) => sum + box.w * box.h, 0);
    if (area > 0) budget.spend(work.spent + WRITING_COST * area);
    writer ??= writerFor(frame);
    time = end;
    const chunk = writer.add(start, end);
    if (chunk) yield chunk;
  }
  if (writer) yield writer.finish(time + settings.hold);
}

/** The file in chunks. Frames are read only as far as is needed for the chunk that is asked for. */
export const encodeFrames = (
  frames: Iterable<unknown>,
  viewport: Viewport | undefined,
  settings: AnimationSettings,
  writerFor: WriterFor,
): Generator<Bytes, void> =>
  chunksOf(placeFrames(frames, viewport, settings.size, settings), settings, writerFor);
