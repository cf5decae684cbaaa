// From frames to an animation's file, one frame at a time.
import { atPlace } from '../../check/error';
import { checked, fail, isObject, limit, mismatch, nonNegative, within } from '../../check/expect';
import { MAX_DURATION, MAX_FRAMES } from '../../check/limits';
import type { Bytes } from '../../codecs/bytes';
import type { Viewport } from '../../geometry/plane';
import { place } from '../../scene/layout/layout';
import { sceneAt } from '../../scene/parse';
import type { Scene } from '../../scene/shapes';
import { viewportFor } from '../../scene/viewport';
import { displayList } from '../display-list';
import { FrameBuffer } from './frame-buffer';
import type { AnimationSettings } from './options';
import type { AnimationWriter } from './writer';

function readFrame(frame: unknown, usual: number): { scene: Scene; delay: number } {
  if (!isObject(frame)) return { scene: sceneAt(frame, ''), delay: usual };
  return {
    scene: sceneAt(frame.scene, 'scene'),
    delay: nonNegative(frame.delay ?? usual, 'delay'),
  };
}

export const encodeFrames = (
  frames: Iterable<unknown>,
  given: Viewport | undefined,
  settings: AnimationSettings,
  writerFor: (buffer: FrameBuffer, plays: number) => AnimationWriter,
): Bytes =>
  checked('INVALID_SCENE', () => {
    if (typeof frames?.[Symbol.iterator] !== 'function') mismatch(frames, 'frames', 'an iterable');
    if (Array.isArray(frames)) limit(frames.length, 'frames', MAX_FRAMES, 'frames');
    let output: { viewport: Viewport; buffer: FrameBuffer; writer: AnimationWriter } | undefined;
    let [count, time] = [0, 0];
    for (const frame of frames) {
      const name = `frames[${count}]`;
      limit(++count, 'frames', MAX_FRAMES, 'frames');
      const { scene, delay } = within(name, () => readFrame(frame, settings.delay));
      limit(time + delay + settings.hold, 'animation', MAX_DURATION, 'ms');
      const viewport = output?.viewport ?? viewportFor(scene, given);
      const placed = atPlace(name, () => place(scene, viewport, settings.size));
      const operations = atPlace(name, () => displayList(placed, settings));
      if (!output) {
        const buffer = new FrameBuffer(
          { x: 0, y: 0, w: placed.width, h: placed.height },
          settings.workspace.painter,
        );
        output = { viewport, buffer, writer: writerFor(buffer, settings.plays) };
      }
      output.buffer.show(operations);
      output.writer.add(time, time + delay);
      time += delay;
    }
    return output ? output.writer.finish(time + settings.hold) : fail('frames', 'there are none');
  });
