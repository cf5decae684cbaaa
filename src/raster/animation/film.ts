// From frames to an animation's file, one frame at a time.
import type { Bytes } from '../../scene/bytes';
import { blaming } from '../../scene/error';
import { checked, fail, isObject, limit, mismatch, nonNegative, within } from '../../scene/expect';
import { place } from '../../scene/layout';
import { MAX_DURATION, MAX_FRAMES } from '../../scene/limits';
import { sceneAt } from '../../scene/parse';
import type { Scene, Viewport } from '../../scene/shapes';
import { viewportFor } from '../../scene/viewport';
import { plan } from '../plan';
import type { AnimationSettings } from './options';
import type { Reel } from './reel';
import { Screen } from './screen';

function readFrame(frame: unknown, usual: number): { scene: Scene; delay: number } {
  if (!isObject(frame)) return { scene: sceneAt(frame, ''), delay: usual };
  return {
    scene: sceneAt(frame.scene, 'scene'),
    delay: nonNegative(frame.delay ?? usual, 'delay'),
  };
}

export const film = (
  frames: Iterable<unknown>,
  given: Viewport | undefined,
  settings: AnimationSettings,
  reelFor: (screen: Screen, plays: number) => Reel,
): Bytes =>
  checked('INVALID_SCENE', () => {
    if (typeof frames?.[Symbol.iterator] !== 'function') mismatch(frames, 'frames', 'an iterable');
    if (Array.isArray(frames)) limit(frames.length, 'frames', MAX_FRAMES, 'frames');
    let output: { viewport: Viewport; screen: Screen; reel: Reel } | undefined;
    let [count, time] = [0, 0];
    for (const frame of frames) {
      const name = `frames[${count}]`;
      limit(++count, 'frames', MAX_FRAMES, 'frames');
      const { scene, delay } = within(name, () => readFrame(frame, settings.delay));
      limit(time + delay + settings.hold, 'animation', MAX_DURATION, 'ms');
      const viewport = output?.viewport ?? viewportFor(scene, given);
      const placed = blaming(name, () => place(scene, viewport, settings.size));
      const marks = blaming(name, () => plan(placed, settings.fonts));
      if (!output) {
        const screen = new Screen({ x: 0, y: 0, w: placed.width, h: placed.height });
        output = { viewport, screen, reel: reelFor(screen, settings.plays) };
      }
      output.screen.show(marks);
      output.reel.add(time, time + delay);
      time += delay;
    }
    return output ? output.reel.finish(time + settings.hold) : fail('frames', 'there are none');
  });
