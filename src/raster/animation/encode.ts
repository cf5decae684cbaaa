// From frames to the bytes of an animation's file, one frame at a time.
import { atPlace } from '../../check/error';
import type { Bytes } from '../../codecs/bytes';
import type { Viewport } from '../../geometry/plane';
import { placeFrames, type PlacedFrame } from '../../scene/animation/frames';
import { displayList } from '../display-list';
import { FrameBuffer } from './frame-buffer';
import type { AnimationSettings } from './options';
import type { AnimationWriter } from './writer';

type WriterFor = (buffer: FrameBuffer) => AnimationWriter;

function* chunksOf(
  frames: Iterable<PlacedFrame>,
  settings: AnimationSettings,
  writerFor: WriterFor,
): Generator<Bytes, void> {
  let buffer: FrameBuffer | undefined;
  let writer: AnimationWriter | undefined;
  let time = 0;
  for (const { name, layout, start, end } of frames) {
    const operations = atPlace(name, () => displayList(layout, settings));
    const { width: w, height: h } = layout;
    buffer ??= new FrameBuffer({ x: 0, y: 0, w, h }, settings.workspace.painter);
    writer ??= writerFor(buffer);
    buffer.show(operations);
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
